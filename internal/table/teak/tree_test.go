package teak

import (
	"testing"

	"precedent/internal/table/tabletest"
)

// The clusters are the paper's example, whose variance of all four is misprinted there as 4.6523e6.
func TestVariancesOfThePapersExample(t *testing.T) {
	past := tabletest.Parse(t, "size,effort\n1,1253\n2,1440\n10,1562\n12,5727")
	root := tabletest.Fit(t, Method{}, past).(*model).root
	tabletest.Near(t, "all four", root.variance, 4657300.33, 0.005)
	tabletest.Near(t, "first pair", root.children[0].variance, 17484.5, 1e-6)
	tabletest.Near(t, "second pair", root.children[1].variance, 8673612.5, 1e-6)
}
