package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// inspectSource visits the syntax of the server's Go files, less its tests.
func inspectSource(t *testing.T, visit func(file string, node ast.Node)) {
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, func(node ast.Node) bool { visit(path, node); return true })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func literal(node ast.Node) (string, bool) {
	lit, ok := node.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	value, err := strconv.Unquote(lit.Value)
	return value, err == nil
}

// keyAndArgs returns the arguments of a call of New or Refuse, from the key on.
func keyAndArgs(node ast.Node) []ast.Expr {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		if fun.Name == "say" {
			return call.Args
		}
	case *ast.SelectorExpr:
		if from, ok := fun.X.(*ast.Ident); ok && from.Name == "text" {
			if at, ok := map[string]int{"New": 0, "Refuse": 1}[fun.Sel.Name]; ok {
				return call.Args[at:]
			}
		}
	}
	return nil
}

func TestEveryTextThatCodeAsksForIsInTheCatalogue(t *testing.T) {
	calls := 0
	inspectSource(t, func(file string, node ast.Node) {
		args := keyAndArgs(node)
		if len(args) == 0 {
			return
		}
		if key, ok := literal(args[0]); ok {
			if calls++; catalogue[key] == nil || len(catalogue[key].params) != len(args)-1 {
				t.Errorf("%s: the catalogue has no %q with %d arguments", file, key, len(args)-1)
			}
		}
	})
	if calls < 100 {
		t.Errorf("only %d calls were found", calls)
	}
}

func TestEveryTextInTheCatalogueIsAskedFor(t *testing.T) {
	named := map[string]bool{}
	var stems []string // to which code adds the rest of a key
	inspectSource(t, func(_ string, node ast.Node) {
		if key, ok := literal(node); ok {
			named[key], named[key+".detail"] = true, true
			if strings.HasSuffix(key, ".") || strings.HasSuffix(key, "#") {
				stems = append(stems, key)
			}
		}
	})
	for key := range catalogue {
		if !named[key] && !slices.ContainsFunc(stems, func(stem string) bool { return len(stem) > 2 && strings.HasPrefix(key, stem) }) {
			t.Errorf("nothing says %q", key)
		}
	}
}
