package parallel_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"precedent/internal/testenv"
)

// rawForms lists the ways in which a file starts goroutines whose panic would end the process.
func rawForms(name string, source []byte) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var forms []string
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GoStmt:
			forms = append(forms, "go")
		case *ast.ImportSpec:
			if strings.Contains(node.Path.Value, "/errgroup") {
				forms = append(forms, "errgroup")
			}
		case *ast.SelectorExpr:
			// singleflight's DoChan panics in a goroutine of its own.
			if name := node.Sel.Name; name == "WaitGroup" || name == "DoChan" {
				forms = append(forms, name)
			}
		}
	}
	return forms, nil
}

func TestRawFormsAreRecognised(t *testing.T) {
	got, err := rawForms("raw.go", []byte(`package raw
		import ("sync"; group "golang.org/x/sync/errgroup")
		func f() { var w sync.WaitGroup; go f() }`))
	if want := []string{"errgroup", "WaitGroup", "go"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestNoOtherPackageStartsGoroutines(t *testing.T) {
	root := os.DirFS(testenv.Root())
	check := func(path string, _ fs.DirEntry, err error) error {
		if path == "internal/parallel" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		if err != nil {
			return err
		}
		forms, err := rawForms(path, source)
		if len(forms) > 0 {
			t.Errorf("%s uses %s; use package parallel", path, strings.Join(forms, ", "))
		}
		return err
	}
	for _, folder := range []string{"internal", "web", "views"} {
		if err := fs.WalkDir(root, folder, check); err != nil {
			t.Error(err)
		}
	}
}
