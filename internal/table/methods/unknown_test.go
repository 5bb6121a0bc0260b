package methods_test

import (
	"fmt"
	"testing"

	"precedent/internal/table/estimate"
	"precedent/internal/table/methods"
	"precedent/internal/table/tabletest"
)

// Most projects are small sites, and the few large ones are apps. A large project of unknown kind is like the apps.
func TestNearestProjectsIgnoreWhatIsNotKnown(t *testing.T) {
	text := "size,kind,effort\n"
	for i := range 32 {
		text += fmt.Sprintf("%d,site,%d\n", 10+2*i, (10+2*i)*(9+i%3))
	}
	for i := range 16 {
		text += fmt.Sprintf("%d,app,%d\n", 100+3*i, (100+3*i)*(29+i%3))
	}
	past := tabletest.Parse(t, text)
	project := past.NewRow()
	project.Values[past.Size] = 115
	for _, choice := range methods.All(methods.Settings{}) {
		estimator, err := estimate.New(t.Context(), past, choice.Method)
		if err != nil {
			t.Fatal(err)
		}
		for _, analogy := range estimator.Estimate(project).Analogies {
			if analogy.Row.Values[past.Size] < 100 {
				t.Errorf("%s lists %v", choice.Name, analogy.Row)
			}
		}
	}
}
