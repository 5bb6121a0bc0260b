package estimate_test

import (
	"math"
	"strings"
	"testing"

	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/blend"
	"precedent/internal/table/estimate"
	"precedent/internal/table/mswr"
	"precedent/internal/table/tabletest"
)

func fit(t *testing.T, past *table.Table, method table.Method) *estimate.Estimator {
	t.Helper()
	estimator, err := estimate.New(t.Context(), past, method)
	if err != nil {
		t.Fatal(err)
	}
	return estimator
}

// The noise in the invented table leaves a log error of 0.2 × √(2/π) = 0.16 to a perfect model.
func TestRangesHoldEightTimesInTen(t *testing.T) {
	all := tabletest.Invented(t, 1300)
	for _, method := range []table.Method{blend.Method{}, mswr.Method{}} {
		estimator := fit(t, all.WithRows(all.Rows[:300]), method)
		var held, logError float64
		for _, row := range all.Rows[300:] {
			r := estimator.Range(row)
			if logError += math.Abs(math.Log(r.P50 / row.Effort)); r.P10 <= row.Effort && row.Effort <= r.P90 {
				held++
			}
		}
		tabletest.Near(t, "share in range", held/1000, 0.8, 0.05)
		tabletest.Near(t, "log error", logError/1000, 0.16, 0.015)
	}
}

func TestEstimatesExplainThemselves(t *testing.T) {
	past := tabletest.Invented(t, 120)
	estimator := fit(t, past, blend.Method{})
	projects, _, err := past.Projects(tabletest.Text(t,
		"size,complexity,platform,team,region\n200,high,app,4,north\n,high,app,4,north\n9000,high,kiosk,4,north"), "")
	if err != nil {
		t.Fatal(err)
	}
	known := estimator.Estimate(projects[0])
	sizeless := estimator.Estimate(projects[1])
	odd := estimator.Estimate(projects[2])
	product := known.Usual
	for _, driver := range known.Drivers {
		product *= driver.Factor
	}
	tabletest.Near(t, "usual × factors", product, known.P50, 1e-6)
	platform := past.Index("platform")
	if known.Drivers[0].Column != "size" || known.Analogies[0].Row.Values[platform] != projects[0].Values[platform] ||
		len(known.Notes) > 0 || estimator.Caution() != "" {
		t.Errorf("got %+v, %q", known, estimator.Caution())
	}
	if width := known.P90 / known.P10; sizeless.P90/sizeless.P10 < 2*width || odd.P90/odd.P10 < 1.5*width {
		t.Errorf("ranges: %v; without a size %v; far outside %v", known.Range, sizeless.Range, odd.Range)
	}
	notes := strings.Join(odd.Notes, " ")
	if !strings.Contains(notes, "size is 9000, outside") || !strings.Contains(notes,
		"No past project has this platform") {
		t.Errorf("notes = %s", notes)
	}
}

func TestCautions(t *testing.T) {
	few := fit(t, tabletest.Invented(t, 3), blend.Method{})
	if r := few.Range(few.Past.Rows[0]); !strings.Contains(few.Caution(), "only 3") || r.P90/r.P10 < 3 {
		t.Errorf("with three rows: %v, %q", r, few.Caution())
	}
	unrelated := tabletest.Parse(t, "level,effort\n"+strings.Repeat("1,10\n2,90\n3,10\n1,90\n2,10\n3,90\n", 3))
	if got := fit(t, unrelated, blend.Method{}).Caution(); got != analogyx.Unsuitable {
		t.Errorf("caution = %q", got)
	}
}
