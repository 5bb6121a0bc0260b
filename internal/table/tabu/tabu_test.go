package tabu

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/tabletest"
)

func TestContract(t *testing.T) {
	for _, objective := range Objectives {
		t.Run(string(objective), func(t *testing.T) {
			tabletest.Contract(t, Method{Objective: objective, Moves: 100, Iterations: 150})
		})
	}
}

func TestEquationMultipliesFirst(t *testing.T) {
	// 2 × a − 3 + b × 4 × c − 5
	e := equation{
		factors: 3, coefficients: [9]float64{2, 3, 4, 5},
		operators: [16]operator{times, minus, plus, times, times, minus},
	}
	tabletest.Near(t, "value", e.value([]float64{10, 7, 0.5}), 26, 0)
	if got, want := e.format([]string{"a", "b", "c"}), "2 × a + 4 × b × c − 8"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindsAnExactEquation(t *testing.T) {
	past := &table.Table{
		Effort: "effort", Columns: []table.Column{
			{Name: "size", Kind: table.Number}, {Name: "team", Kind: table.Number},
		},
	}
	for i := range 20 {
		size, team := float64(5+3*i), float64(1+i*7%5)
		past.Rows = append(past.Rows, table.Row{ID: i + 1, Values: []float64{size, team}, Effort: 6 * size * team})
	}
	model := tabletest.Fit(t, Method{}, past)
	tabletest.Near(t, "estimate", model.Predict(table.Row{Values: []float64{100, 4}}), 2400, 24)
	if !strings.Contains(model.Describe(), "× size × team") {
		t.Errorf("described as %q", model.Describe())
	}
}

// Giving up early must never change a score: it is the plain measure, or +Inf at or above the limit.
func TestScoresAreThePlainMeasures(t *testing.T) {
	missed := func(e, a []float64) float64 { return 1 - stats.Pred(e, a, 0.25) }
	random := rand.New(rand.NewPCG(1, 1))
	rows := [][]float64{{1, 2}, {2, 2}, {3, 1}, {5, 3}}
	efforts := []float64{2, 3, 5, 9}
	for objective, measure := range map[Objective]func(e, a []float64) float64{
		MMRE: stats.MMRE, MdMRE: stats.MdMRE, MAE: stats.MAE, LogError: stats.LogError,
		Pred25:   func(e, a []float64) float64 { return missed(e, a) + tieBreak*stats.MMRE(e, a) },
		Combined: func(e, a []float64) float64 { return missed(e, a) + stats.MMRE(e, a) },
	} {
		s := scorer{objective: objective, rows: rows, efforts: efforts}
		for range 500 {
			e, limit := randomEquation(2, random), 3*random.Float64()
			estimates := []float64{e.value(rows[0]), e.value(rows[1]), e.value(rows[2]), e.value(rows[3])}
			want := measure(estimates, efforts)
			if want >= limit || stats.Sorted(estimates)[0] <= 0 {
				want = math.Inf(1)
			}
			if got := s.score(&e, limit); got != want && !(math.Abs(got-want) < 1e-12) {
				t.Fatalf("%s under %v: got %v, want %v", objective, limit, got, want)
			}
		}
	}
}

func TestRecentMovesAreForbiddenUnlessTheyBeatTheBest(t *testing.T) {
	// An equation without factors is a constant, and has one move: changing it.
	constant := equation{coefficients: [9]float64{1}}
	s := search{
		settings: Method{Moves: 50}, random: rand.NewPCG(1, 1),
		scorer: scorer{rows: [][]float64{{}}, efforts: []float64{2}}, recent: [tenure]move{1},
	}
	if next, _ := s.bestNeighbour(constant); !math.IsInf(next.err, 1) {
		t.Errorf("a forbidden move was taken: %+v", next)
	}
	s.best.err = 0.5
	if next, _ := s.bestNeighbour(constant); !(next.err < 0.5) {
		t.Errorf("a move that beats the best was refused: %+v", next)
	}
}

func TestObjectiveIsWhatFalls(t *testing.T) {
	past := tabletest.Invented(t, 60)
	estimates := func(objective Objective) (all []float64) {
		model := tabletest.Fit(t, Method{Objective: objective, Moves: 200, Iterations: 500}, past)
		for _, row := range past.Rows {
			all = append(all, model.Predict(row))
		}
		return all
	}
	relative, absolute, actual := estimates(MMRE), estimates(MAE), past.Efforts()
	if stats.MMRE(relative, actual) >= stats.MMRE(absolute, actual) ||
		stats.MAE(absolute, actual) >= stats.MAE(relative, actual) {
		t.Error("each objective should win by its own measure")
	}
	_, err := (Method{Objective: "rmse"}).Fit(t.Context(), past)
	if err == nil || !strings.Contains(err.Error(), "mdmre") {
		t.Errorf("an unknown objective: %v", err)
	}
}

func BenchmarkDesharnais(b *testing.B) {
	past := tabletest.LoadWith(b, "desharnais", "Effort", "PointsAjust", "Project", "Length", "YearEnd", "Language")
	for name, method := range map[string]Method{
		"1000 moves by 3000 iterations": {Moves: 1000, Iterations: 3000}, "defaults": {},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tabletest.Fit(b, method, past)
			}
		})
	}
}
