package manual_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/props/internal/suite"
)

// Package model has the syntax and the guesses too, so imports alone cannot keep them out of the rules.
func TestTheRulesSeeNoSyntaxAndMakeNoGuess(t *testing.T) {
	forbidden := strings.Fields("Program Image File Def Method Function Node Stmt Expr Pos Guess Memory")
	paths, err := filepath.Glob(suite.Path(t, "model/objc4/rules/*.go"))
	require.NoError(t, err)
	uses := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := name.X.(*ast.Ident); ok && from.Name == "model" {
					uses++
					assert.NotContains(t, forbidden, name.Sel.Name, path)
				}
			}
		}
	}
	assert.Positive(t, uses)
}
