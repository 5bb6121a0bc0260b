package tabletest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/parallel"
	"precedent/internal/stats"
	"precedent/internal/table"
)

// awkward are tables that a method must still learn from.
var awkward = map[string]string{
	"three rows":       "size,kind,effort\n10,a,100\n20,b,230\n40,a,390",
	"no attributes":    "effort\n10\n20\n30\n50",
	"no size":          "kind,grade,effort\na,l,10\nb,h,40\na,n,15\nb,vh,70\nc,n,20",
	"constant columns": "size,kind,level,effort\n5,a,1,10\n5,a,1,20\n5,a,1,30\n5,a,1,50",
	"constant effort":  "size,kind,effort\n1,a,10\n2,b,10\n3,a,10\n4,b,10\n9,b,10",
	"collinear columns": "size,twice,a,b,sum,effort\n1,2,1,4,5,12\n2,4,3,1,4,19\n3,6,2,2,4,35\n5,10,7,1,8,48\n" +
		"8,16,1,1,2,90\n13,26,5,9,14,120\n21,42,2,8,10,230",
	"missing values":    "size,kind,team,effort\n10,a,,100\n,b,,230\n40,,,390\n25,b,3,\n30,a,,280\n12,b,,150",
	"no known size":     "size,team,effort\n,1,100\n0,2,230\n,5,390\n,3,280",
	"negative and huge": "size,balance,effort\n0.001,-5,0.01\n1e9,0,1e12\n3,-1e9,7\n50,12,900\n7,3,20",
	"identical rows":    "size,kind,effort\n4,a,9\n4,a,9\n4,a,9\n4,a,9\n4,a,9",
}

// Contract checks what table.Method and table.Model promise.
func Contract(t *testing.T, method table.Method) {
	t.Helper()
	// Only the three columns that have an effect are kept, since unweighted analogy is misled by others.
	all := Invented(t, 220).Map(func(row table.Row) table.Row {
		row.Values = row.Values[:3]
		return row
	})
	all.Columns = all.Columns[:3]
	past, future := all.WithRows(all.Rows[:160]), all.WithRows(all.Rows[160:])
	before := fmt.Sprint(past)
	model := Fit(t, method, past)
	estimates := predictAll(model, future.Rows)

	t.Run("beats the median effort", func(t *testing.T) {
		median := slices.Repeat([]float64{stats.Median(past.Efforts())}, len(future.Rows))
		got := stats.LogError(estimates, future.Efforts())
		limit := stats.LogError(median, future.Efforts())
		if !(got < limit) {
			t.Errorf("log error is %.3f, and the median's %.3f", got, limit)
		}
	})
	t.Run("repeats itself and never reads the answer", func(t *testing.T) {
		again, blind := Fit(t, method, past), slices.Clone(future.Rows)
		for i := range blind {
			blind[i].Effort = 0
		}
		predict := func() {
			if got := predictAll(again, blind); !slices.Equal(got, estimates) {
				t.Errorf("got %v, and before %v", got, estimates)
			}
		}
		parallel.Do(predict, predict)
	})
	t.Run("leaves the table as it was", func(t *testing.T) {
		if fmt.Sprint(past) != before {
			t.Error("the table changed")
		}
	})
	t.Run("copes with odd projects", func(t *testing.T) { copes(t, model, past) })
	for name, text := range awkward {
		t.Run("copes with "+name, func(t *testing.T) {
			odd := Parse(t, text)
			copes(t, Fit(t, method, odd), odd)
		})
	}
	t.Run("refuses too few rows", func(t *testing.T) {
		_, err := method.Fit(t.Context(), past.WithRows(past.Rows[:table.MinRows-1]))
		if fault.KindOf(err) != fault.Invalid {
			t.Errorf("error = %v, want one for users", err)
		}
	})
	t.Run("stops when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := method.Fit(ctx, past); !errors.Is(err, context.Canceled) {
			t.Errorf("error = %v, want the context's", err)
		}
	})
}

// Fit returns the method's model of a table, or fails the test.
func Fit(tb testing.TB, method table.Method, past *table.Table) table.Model {
	tb.Helper()
	model, err := method.Fit(tb.Context(), past)
	must(tb, err)
	return model
}

func predictAll(model table.Model, rows []table.Row) []float64 {
	estimates := make([]float64, len(rows))
	for i, row := range rows {
		estimates[i] = model.Predict(row)
	}
	return estimates
}

// copes tries the past projects, one of which nothing is known, and two far outside the table.
func copes(t *testing.T, model table.Model, past *table.Table) {
	t.Helper()
	projects := append(slices.Clone(past.Rows), past.NewRow())
	for _, number := range []float64{1e-9, 1e15} {
		project := past.NewRow()
		for i, column := range past.Columns {
			project.Values[i] = map[table.Kind]float64{
				table.Number: number, table.Rating: 1, table.Category: table.Unseen,
			}[column.Kind]
		}
		projects = append(projects, project)
	}
	for i, estimate := range predictAll(model, projects) {
		if !(estimate > 0) || math.IsInf(estimate, 0) {
			t.Errorf("estimate for %v = %v", projects[i].Values, estimate)
		}
	}
	if text := model.Describe(); text == "" || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
		t.Errorf("description = %q", text)
	}
}
