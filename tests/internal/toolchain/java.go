package toolchain

import (
	"regexp"
	"strings"
)

// javaClassNamePattern matches the class names that are also safe as file names.
var javaClassNamePattern = regexp.MustCompile(`^\w+$`)

// withMainClassOf returns a copy of t that builds and runs the Java source code under the name of its main class.
// It returns t if code has no such class.
func (t *Toolchain) withMainClassOf(code string) *Toolchain {
	name := findJavaMainClass((&Program{Toolchain: t, Code: code}).Tokens())
	if !javaClassNamePattern.MatchString(name) {
		return t
	}
	clone, language := *t, *t.Language
	language.sourceName, language.entryName = name+".java", name+".class"
	clone.Language = &language
	return &clone
}

// findJavaMainClass returns the name of the public top-level class in tokens, after which the file must be named. If
// there is none, it returns that of the first top-level class with a method main, or "".
func findJavaMainClass(tokens []Token) (name string) {
	depth, isPublic, currentClass := 0, false, ""
	for i := 1; i < len(tokens); i++ {
		switch text, next := tokens[i-1].Text, tokens[i].Text; {
		case text == "{":
			depth, isPublic = depth+1, false
		case text == "}":
			depth--
		case depth == 0 && text == "public":
			isPublic = true
		case depth == 0 && text == "class" && isPublic:
			return next
		case depth == 0 && text == "class":
			currentClass = next
		case depth == 1 && text == "void" && next == "main" && name == "":
			name = currentClass
		}
	}
	return name
}

// javaMainClass returns the class that the JVM starts.
func (l *Language) javaMainClass() string { return strings.TrimSuffix(l.entryName, ".class") }
