package stats_test

import (
	"math"
	"slices"
	"testing"

	"precedent/internal/stats"
)

// Expected values are from SciPy 1.17.1, by the call beside each, and hold to one part in 10,000.
func agree(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4*math.Abs(want)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// scattered returns (i·step mod modulus) for i = 1…80.
func scattered(step, modulus int) []float64 {
	values := make([]float64, 80)
	for i := range values {
		values[i] = float64((i + 1) * step % modulus)
	}
	return values
}

func TestWilcoxon(t *testing.T) {
	// wilcoxon(a, b)
	agree(t, "exact", stats.Wilcoxon([]float64{1, 2, 3, 4, 5, 6, 7, 8},
		[]float64{1.5, 0.9, 0.8, 1.7, 9.4, 0.5, 0.4, 0.3}), 0.109375)
	// wilcoxon(a, b, method=PermutationMethod(n_resamples=inf))
	agree(t, "with ties and a zero", stats.Wilcoxon(
		[]float64{125, 115, 130, 140, 140, 115, 140, 125, 140, 135},
		[]float64{110, 122, 125, 120, 140, 124, 123, 137, 135, 145}), 0.6328125)
	// wilcoxon(a, b, method="approx")
	agree(t, "80 pairs", stats.Wilcoxon(scattered(37, 101), scattered(53, 89)), 0.2286225)
	agree(t, "no difference", stats.Wilcoxon([]float64{1, 2}, []float64{1, 2}), 1)
}

func TestShapiroWilk(t *testing.T) {
	// shapiro(values) and skew(values)
	for _, c := range []struct {
		values     []float64
		w, p, skew float64
	}{
		{[]float64{1, 2, 4}, 0.9642857, 0.6368868, 0.3818018},
		{[]float64{1, 2, 4, 8, 9}, 0.9009633, 0.4152324, 0.1823080},
		{[]float64{148, 154, 158, 160, 161, 162, 166, 170, 182, 195, 236}, 0.7888147, 0.0067038, 1.6785439},
		{scattered(37, 101), 0.9544695, 0.0062668, 0.0158231},
		{[]float64{5, 5, 5, 5}, 1, 1, 0},
	} {
		w, p := stats.ShapiroWilk(c.values)
		agree(t, "W", w, c.w)
		agree(t, "p", p, c.p)
		agree(t, "skewness", stats.Skewness(c.values), c.skew)
	}
}

func TestFTailAndCorrelation(t *testing.T) {
	agree(t, "f.sf(4.2, 2, 17)", stats.FTail(4.2, 2, 17), 0.0329404)
	agree(t, "f.sf(300, 1, 60)", stats.FTail(300, 1, 60), 5.066614e-25)
	agree(t, "a perfect fit", stats.FTail(math.Inf(1), 1, 5), 0)
	agree(t, "pearsonr", stats.Correlation(scattered(37, 101), scattered(53, 89)), 0.0223347)
	agree(t, "r with a constant", stats.Correlation([]float64{1, 2, 3}, []float64{4, 4, 4}), 0)
}

func TestMeasuresOfError(t *testing.T) {
	// The errors are 5, −20, 0 and 10, or 50%, 50%, 0% and 25% of the actual values.
	estimates, actuals := []float64{15, 20, 8, 50}, []float64{10, 40, 8, 40}
	agree(t, "MAE", stats.MAE(estimates, actuals), 8.75)
	agree(t, "RMSE", stats.RMSE(estimates, actuals), math.Sqrt(525.0/4))
	agree(t, "log error", stats.LogError(estimates, actuals), math.Log(1.5*2*1.25)/4)
	agree(t, "MMRE", stats.MMRE(estimates, actuals), 0.3125)
	agree(t, "MdMRE", stats.MdMRE(estimates, actuals), 0.375)
	agree(t, "Pred(25)", stats.Pred(estimates, actuals, 0.25), 0.5)
	agree(t, "guessing", stats.GuessingMAE(actuals), (30+2+30+32+0+32)/6.0)
	agree(t, "SA", stats.StandardisedAccuracy(7, 21), 2.0/3)
}

func TestBoxSetsOutliersApart(t *testing.T) {
	box := stats.NewBox([]float64{100, 1, 2, 3, 4, 5, 6, 7, 8})
	got := append([]float64{box.Low, box.Q1, box.Median, box.Q3, box.High}, box.Outliers...)
	if want := []float64{1, 3, 5, 7, 8, 100}; !slices.Equal(got, want) {
		t.Errorf("box and outliers = %v, want %v", got, want)
	}
}
