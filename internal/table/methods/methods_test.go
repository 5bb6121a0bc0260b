package methods_test

import (
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/angel"
	"precedent/internal/table/borges"
	"precedent/internal/table/methods"
	"precedent/internal/table/mswr"
	"precedent/internal/table/tabletest"
)

func TestEveryMethodKeepsTheContract(t *testing.T) {
	for _, choice := range methods.All(methods.Settings{Moves: 100, Iterations: 200}) {
		t.Run(choice.Name, func(t *testing.T) { tabletest.Contract(t, choice.Method) })
	}
	for _, combine := range angel.Combines {
		t.Run("angel by "+string(combine), func(t *testing.T) {
			tabletest.Contract(t, angel.Method{Combine: combine, Select: true})
		})
	}
}

func TestPickNamesWhatIsWrong(t *testing.T) {
	for want, settings := range map[string]methods.Settings{
		`no method "oracle"`: {}, "analogies": {K: -1}, `"mode"`: {Combine: "mode"}, "moves": {Moves: 1e9},
	} {
		if _, err := methods.Pick(settings, "oracle"); !strings.Contains(fault.Message(err), want) {
			t.Errorf("error = %v, want one with %s", err, want)
		}
	}
}

func TestAnalogiesCombine(t *testing.T) {
	past := tabletest.Parse(t, "size,effort\n11,100\n12,200\n14,600\n30,900")
	for _, c := range []struct {
		method     angel.Method
		size, want float64
	}{
		{angel.Method{K: 3}, 10, 300},
		{angel.Method{K: 3, Combine: angel.Median}, 10, 200},
		{angel.Method{K: 3, Combine: angel.InverseRank}, 10, (3*100 + 2*200 + 600) / 6.0},
		{angel.Method{K: 3, Combine: angel.InverseDistance}, 10, (100 + 200/2 + 600/4) / 1.75},
		{angel.Method{K: 3, Combine: angel.InverseDistance}, 12, 200},
		{angel.Method{K: 1, Adjust: true}, 60, 1800},
		{angel.Method{K: 1}, 13, 200}, // a tie goes to the earlier row
	} {
		got := tabletest.Fit(t, c.method, past).Predict(table.Row{Values: []float64{c.size}})
		tabletest.Near(t, string(c.method.Combine), got, c.want, 1e-9)
	}
}

// Two columns of noise leave few enough subsets to try them all; with twelve, columns are added one by one.
// A column of noise can fit by chance, so a few are allowed.
func TestSelectionFindsTheColumnsThatMatter(t *testing.T) {
	for _, noise := range []int{2, 12} {
		past := tabletest.Parse(t, tabletest.InventedCSV(150, noise))
		for _, method := range []table.Method{
			angel.Method{Select: true, Adjust: true}, borges.Method{}, mswr.Method{},
		} {
			text := tabletest.Fit(t, method, past).Describe()
			if !strings.Contains(text, "complexity") || !strings.Contains(text, "platform") ||
				strings.Count(text, "noise") > 1+noise/6 {
				t.Errorf("%T with %d columns of noise: %s", method, noise, text)
			}
		}
	}
}
