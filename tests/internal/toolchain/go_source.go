package toolchain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
)

// A GoSource is a parsed Go source.
type GoSource struct {
	File *ast.File

	code         string
	fileSet      *token.FileSet
	imports      map[string][]string // import paths by package name; only "." may have several
	isUnresolved map[*ast.Ident]bool // not declared in the source, so imported or built in
}

// ParseGo parses code. It returns nil on a syntax error.
func ParseGo(code string) *GoSource {
	s := &GoSource{
		code: code, fileSet: token.NewFileSet(), imports: map[string][]string{}, isUnresolved: map[*ast.Ident]bool{},
	}
	var err error
	if s.File, err = parser.ParseFile(s.fileSet, "", code, 0); err != nil {
		return nil
	}
	for _, spec := range s.File.Imports {
		name := path.Base(ImportPath(spec))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		s.imports[name] = append(s.imports[name], ImportPath(spec))
	}
	for _, ident := range s.File.Unresolved {
		s.isUnresolved[ident] = true
	}
	return s
}

// ImportPath returns the path that spec imports.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// Line returns the line on which node starts.
func (s *GoSource) Line(node ast.Node) int { return s.fileSet.PositionFor(node.Pos(), false).Line }

// ResolveLibraryNames returns the imported names that node may refer to, such as "math/bits.Len". There is at most one,
// unless the source has several dot imports.
func (s *GoSource) ResolveLibraryNames(node ast.Node) (names []string) {
	var paths []string
	var name string
	switch n := node.(type) {
	case *ast.SelectorExpr:
		if qualifier, ok := n.X.(*ast.Ident); ok && s.isUnresolved[qualifier] {
			paths, name = s.imports[qualifier.Name], n.Sel.Name
		}
	case *ast.Ident:
		if s.isUnresolved[n] {
			paths, name = s.imports["."], n.Name
		}
	}
	for _, path := range paths {
		names = append(names, path+"."+name)
	}
	return names
}

// FindCalls returns the calls of functions, which are library names such as "os.Exit", in source order.
func (s *GoSource) FindCalls(functions ...string) (calls []*ast.CallExpr) {
	isListed := func(name string) bool { return slices.Contains(functions, name) }
	for node := range ast.Preorder(s.File) {
		if call, ok := node.(*ast.CallExpr); ok && slices.ContainsFunc(s.ResolveLibraryNames(call.Fun), isListed) {
			calls = append(calls, call)
		}
	}
	return calls
}

// RefersToLibraryName reports whether node refers to name, such as "os.Stdin".
func (s *GoSource) RefersToLibraryName(node ast.Node, name string) bool {
	return slices.Contains(s.ResolveLibraryNames(node), name)
}

// FindSelectors returns the uses of a method or a field called name, of any type.
func (s *GoSource) FindSelectors(name string) (uses []*ast.SelectorExpr) {
	for node := range ast.Preorder(s.File) {
		if use, ok := node.(*ast.SelectorExpr); ok && use.Sel.Name == name && s.ResolveLibraryNames(use) == nil {
			uses = append(uses, use)
		}
	}
	return uses
}

// NodeToToken returns node as a single token, for replacement.
func (s *GoSource) NodeToToken(node ast.Node) Token {
	start, end := s.fileSet.Position(node.Pos()).Offset, s.fileSet.Position(node.End()).Offset
	return Token{s.code[start:end], start, s.Line(node)}
}

// RemoveUnusedFunctions removes unreferenced functions, of which a contestant's template has many. It keeps exported
// methods, which the library may call.
func (s *GoSource) RemoveUnusedFunctions() {
	for declCount := -1; declCount != len(s.File.Decls); {
		declCount = len(s.File.Decls)
		useCounts := map[string]int{"main": 1, "init": 1} // a declaration counts as one too
		for node := range ast.Preorder(s.File) {
			if name, ok := node.(*ast.Ident); ok {
				useCounts[name.Name]++
			}
		}
		s.File.Decls = slices.DeleteFunc(s.File.Decls, func(decl ast.Decl) bool {
			f, ok := decl.(*ast.FuncDecl)
			return ok && useCounts[f.Name.Name] == 1 && (f.Recv == nil || !f.Name.IsExported())
		})
	}
}
