package cocomo

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table/query"
	"precedent/internal/table/tabletest"
)

func nominal(size float64) Project {
	return Project{Size: size, Ratings: [DriverCount]int(slices.Repeat([]int{Nominal}, DriverCount))}
}

func spaceOf(text string) (Space, error) {
	q, err := query.Parse(text)
	if err != nil {
		return Space{}, err
	}
	return NewSpace(q, nil)
}

// Expected values: numpy.polyfit(log(kloc), log(effort / Π EM) − 0.01 ΣSF × log(kloc), 1), refitted
// without each row for the error. Menzies et al., "Negative Results for Software Effort
// Estimation", report 38-39% and 32-33% for the published model.
func TestCalibrationAgreesWithNumPy(t *testing.T) {
	for name, want := range map[string][4]float64{
		"nasa93-dem": {5.292923, 0.861050, 0.384069, 0.311827},
		"coc81-dem":  {2.648154, 1.003721, 0.335013, 0.386423},
	} {
		c, err := Calibrate(tabletest.LoadWith(t, name, "effort", "kloc"))
		if err != nil || len(c.Rated) != CostDriverCount {
			t.Fatalf("%s: %+v, %v", name, c, err)
		}
		for i, got := range []float64{c.A, c.B, c.PublishedMdMRE, c.MdMRE} {
			tabletest.Near(t, name, got, want[i], 1e-6)
		}
	}
}

func TestCalibrationFindsDrivers(t *testing.T) {
	older, err := Calibrate(tabletest.Load(t, "coc81"))
	if err != nil || len(older.Rated) != 14 || !slices.Contains(older.Rated, "apex") {
		t.Errorf("COCOMO 81 has all but turn: got %+v, %v", older, err)
	}
	other, err := Calibrate(tabletest.Parse(t, "size,team,effort\n1,2,10\n2,3,20\n3,2,30\n4,5,40\n5,4,50"))
	if err != nil || len(other.Rated) != 0 || other.B != Published.B {
		t.Errorf("a team's size is no rating, and five rows give no exponent: got %+v, %v", other, err)
	}
}

func TestCalibrationOfAwkwardTables(t *testing.T) {
	for text, want := range map[string]string{
		"kind,effort\na,1\nb,2":                    "needs a size column",
		"size,effort\n1,1\n2,2\n3,0\n,4\n5,5\n6,6": "there are 4",
	} {
		if _, err := Calibrate(tabletest.Parse(t, text)); err == nil || !strings.Contains(fault.Message(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	constant, err := Calibrate(tabletest.Parse(t, "size,effort"+strings.Repeat("\n10,20\n10,80", 6)))
	if err != nil {
		t.Fatal(err)
	}
	tabletest.Near(t, "effort at the only size", constant.Effort(nominal(10)), math.Sqrt(20*80), 1e-9)
}

func TestForecastSpansWhatIsOpen(t *testing.T) {
	text := ""
	for _, driver := range Drivers {
		text += "@attribute " + driver.Name + " n\n"
	}
	point, _ := spaceOf(text + "@attribute kloc 100")
	if got := point.Forecast(nil); got.P10 != got.P90 || math.Abs(got.P50-465.3153) > 1e-4 {
		t.Errorf("a settled project: %+v", got)
	}
	open, _ := spaceOf(text + "@attribute size 50..150")
	got := open.Forecast(nil)
	for size, effort := range map[float64]float64{60: got.P10, 100: got.P50, 140: got.P90} {
		tabletest.Near(t, "share of the effort at that size", effort/Published.Effort(nominal(size)), 1, 0.04)
	}
}

func TestSpaceNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"@attribute tool h":                    "needs the project's size",
		"@attribute size 0":                    "both above zero",
		"@attribute size 5..":                  "a least and a greatest",
		"@attribute size 5..9000000000":        "between 0.001 and a billion",
		"@attribute size 5\n@attribute turn h": `Line 2 of the query: COCOMO II has no driver "turn"`,
		"@attribute size 5\n@attribute stor l": "rates stor from n to xh only",
		"@attribute size 5\n@attribute kloc 6": "already described",
		"@attribute size 5\n@attribute tool 9": "tool must be one of",
	} {
		if _, err := spaceOf(text); err == nil || !strings.Contains(fault.Message(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatIsNotSaidIsAsInTheTable(t *testing.T) {
	// Effort is 5 × size, times the published 0.71 for very high ability. Three projects in four have that.
	text := "size,acap,effort\n"
	for size := 10.0; size <= 50; size += 10 {
		text += fmt.Sprintf("%v,n,%v\n", size, 5*size) + strings.Repeat(fmt.Sprintf("%v,vh,%v\n", size, 5*size*0.71), 3)
	}
	calibration, err := Calibrate(tabletest.Parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	for said, want := range map[string]Forecast{
		"":                                     {P10: 106.5, P50: 150 * math.Pow(0.71, 0.75), P90: 150},
		"@attribute acap n":                    {P10: 150, P50: 150, P90: 150},
		"@attribute acap n\n@attribute rely h": {P10: 165, P50: 165, P90: 165},
	} {
		q, _ := query.Parse("@attribute size 30\n" + said)
		space, err := NewSpace(q, calibration)
		if err != nil {
			t.Fatal(err)
		}
		got := space.Forecast(calibration)
		tabletest.Near(t, "P10 with "+said, got.P10, want.P10, 1e-6)
		tabletest.Near(t, "P50 with "+said, got.P50, want.P50, 1e-6)
		tabletest.Near(t, "P90 with "+said, got.P90, want.P90, 1e-6)
	}
}
