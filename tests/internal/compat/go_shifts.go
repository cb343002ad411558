package compat

import (
	"cmp"
	"go/ast"
	"go/token"
	"regexp"
	"slices"

	"bfsroutes/tests/internal/toolchain"
)

// Before Go 1.13, a shift's count must not have a signed type. Under -lang, the compiler misses a count that is
// constant, so this file finds those. Importing go/types would add 800 kB to the minimum measurable memory.

func findSignedShifts(s *toolchain.GoSource) (features []goFeature) {
	for node := range ast.Preorder(s.File) {
		if count := getShiftCount(node); isSignedExpr(s, count, 0) {
			name := "signed shift count " + s.NodeToToken(count).Text
			features = append(features, goFeature{s.Line(count), name, "go1.13"})
		}
	}
	return features
}

// getShiftCount returns the n of x << n or x >>= n, or nil if node is not a shift.
func getShiftCount(node ast.Node) ast.Expr {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.SHL || n.Op == token.SHR {
			return n.Y
		}
	case *ast.AssignStmt:
		if n.Tok == token.SHL_ASSIGN || n.Tok == token.SHR_ASSIGN {
			return n.Rhs[0]
		}
	}
	return nil
}

var signedBuiltinPattern = regexp.MustCompile(`^(int\d*|rune|len|cap)$`)

// isSignedExpr reports whether expr is a constant or a type that is certainly signed. depth bounds the recursion, as an
// invalid source may have a cycle.
func isSignedExpr(s *toolchain.GoSource, expr ast.Expr, depth int) bool {
	isPartSigned := func(part ast.Expr) bool { return depth < 20 && isSignedExpr(s, part, depth+1) }
	switch e := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		return isPartSigned(e.X)
	case *ast.BinaryExpr:
		return isPartSigned(e.X) || getShiftCount(e) == nil && isPartSigned(e.Y)
	case *ast.CallExpr:
		return isPartSigned(e.Fun)
	case *ast.Ident:
		return e.Obj == nil && signedBuiltinPattern.MatchString(e.Name) || isPartSigned(findTypeDefiningExpr(s, e))
	}
	return false
}

// findTypeDefiningExpr returns the expression that gives name, a constant or type declared in s, its type, or nil.
func findTypeDefiningExpr(s *toolchain.GoSource, name *ast.Ident) ast.Expr {
	if name.Obj == nil {
		return nil
	} else if spec, ok := name.Obj.Decl.(*ast.TypeSpec); ok {
		return spec.Type
	}
	var last *ast.ValueSpec // a constant with no value repeats the previous one
	for node := range ast.Preorder(s.File) {
		spec, ok := node.(*ast.ValueSpec)
		if ok && spec.Values != nil {
			last = spec
		}
		if ok && spec == name.Obj.Decl && name.Obj.Kind == ast.Con && last != nil {
			index := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name.Name })
			return cmp.Or(last.Type, last.Values[min(index, len(last.Values)-1)])
		}
	}
	return nil
}
