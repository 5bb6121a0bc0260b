package cocomo

import (
	"math"
	"slices"
	"strings"
	"testing"

	"precedent/internal/stats"
	"precedent/internal/table/query"
	"precedent/internal/table/tabletest"
)

// described returns the space of conditions such as "size 50; cplx vh", in which all else is nominal.
func described(t *testing.T, conditions string) *Space {
	t.Helper()
	text := "@attribute " + strings.ReplaceAll(conditions, ";", "\n@attribute ")
	for _, driver := range Drivers[:CostDriverCount] {
		if !slices.Contains(strings.Fields(text), driver.Name) {
			text += "\n@attribute " + driver.Name + " n"
		}
	}
	space, err := spaceOf(text)
	if err != nil {
		t.Fatal(err)
	}
	return &space
}

func outcomeOf(space *Space) Outcome { return PublishedTuning(Published).Outcome(space.Profile()) }

// The expected values were calculated apart from this code, from the tables in the XOMO paper.
func TestFourModelsMeetTheCheckValues(t *testing.T) {
	for _, c := range []struct {
		project                                             string
		effort, months, introduced, left, threatSum, threat float64
	}{
		{"size 100", 465.32, 25.87, 6000, 1443.2, 0, 0},
		{"size 100; sced vl; rely vh", 838.41, 20.88, 4931.5, 1186.6, 24.947, 6.69},
		{
			"size 50; cplx vh; acap l; pcap l; pmat l; tool l; sced l; aa l; pr h; etat h",
			525.88, 22.36, 7052.6, 1154.4, 16.055, 4.30,
		},
	} {
		space := described(t, c.project)
		got := space.Forecast(nil)
		tabletest.Near(t, c.project+": effort", got.P50, c.effort, 0.005)
		tabletest.Near(t, c.project+": months", got.Months, c.months, 0.005)
		tabletest.Near(t, c.project+": defects left", got.Defects, c.left, 0.05)
		tabletest.Near(t, c.project+": threat", got.Threat, c.threat, 0.005)
		tabletest.Near(t, c.project+": threat sum", got.Threat*3.73, c.threatSum, 0.0005)
		for d := CostDriverCount; d < DriverCount; d++ {
			*space = space.Fix(d, query.Span{Low: 1, High: 1}) // very low removes nothing
		}
		tabletest.Near(t, c.project+": defects introduced", outcomeOf(space).Defects, c.introduced, 0.05)
	}
}

// At vh, for example: 10 × .66 × .42 × .43 + 20 × .56 × .30 × .35 + 30 × .52 × .27 × .22 = 3.2946.
func TestDefectsLeftAtEachRatingOfRemoval(t *testing.T) {
	for i, want := range []float64{60, 28.58, 14.43, 7.48, 3.29, 1.66} {
		space := described(t, strings.ReplaceAll("size 1; aa R; pr R; etat R", "R", Ratings[i]))
		tabletest.Near(t, Ratings[i], outcomeOf(space).Defects, want, 0.005)
	}
}

func TestTheWorstProjectHasAllThreats(t *testing.T) {
	space := described(t, "size 1; rely vh; pvol vh; cplx xh; time xh; stor xh; ruse xh; sced vl; acap vl; pcap vl; "+
		"apex vl; plex vl; ltex vl; tool vl; pmat vl; team vl; site vl")
	hazards, sum := space.Hazards(), 0.0
	for _, hazard := range hazards {
		sum += hazard.Threat
	}
	tabletest.Near(t, "sum", sum*3.73, 373.12, 0.005)
	// 3 × 4 × 1.43 × 1.63 is the greatest term.
	worst := Hazard{Drivers: [2]string{"sced", "time"}, Ratings: [2]string{"vl", "xh"}, Threat: hazards[0].Threat}
	if threat := outcomeOf(space).Threat; len(hazards) != 34 || hazards[0] != worst || threat != 100 {
		t.Errorf("a threat of %v from %d pairs, led by %+v", threat, len(hazards), hazards[0])
	}
}

// The table peaks at 4 where both are very low. With nominal analysts, only a very low sced leaves a cell: 1. It counts
// twice, has the multiplier 1.43, and is one of three ratings.
func TestHazardNamesRatingsThatTheProjectAllows(t *testing.T) {
	got := described(t, "size 1; sced vl l n").Hazards()[0]
	if got.Drivers != [2]string{"sced", "acap"} || got.Ratings != [2]string{"vl", "n"} {
		t.Errorf("got %+v", got)
	}
	tabletest.Near(t, "threat", got.Threat, 2*1.43/3/3.73, 1e-9)
}

func TestTypicalProjectIsTheMeanOfThoseAllowed(t *testing.T) {
	var logEfforts, logMonths, logDefects, threats []float64
	for _, sced := range []string{"vl", "l", "h"} {
		for _, cplx := range []string{"n", "xh"} {
			for _, pmat := range []string{"vl", "l", "vh"} {
				one := outcomeOf(described(t, "size 40; sced "+sced+"; cplx "+cplx+"; pmat "+pmat))
				logEfforts, logMonths = append(logEfforts, math.Log(one.Effort)), append(logMonths, math.Log(one.Months))
				logDefects, threats = append(logDefects, math.Log(one.Defects)), append(threats, one.Threat)
			}
		}
	}
	got := outcomeOf(described(t, "size 30..50; sced vl l h; cplx n xh; pmat vl l vh"))
	tabletest.Near(t, "effort", math.Log(got.Effort), stats.Mean(logEfforts), 1e-9)
	tabletest.Near(t, "threat", got.Threat, stats.Mean(threats), 1e-9)
	tabletest.Near(t, "months", math.Log(got.Months), stats.Mean(logMonths), 0.002)
	tabletest.Near(t, "defects", math.Log(got.Defects), stats.Mean(logDefects), 0.005)
}

func TestEveryValueReadsBackFromItsText(t *testing.T) {
	for _, size := range []string{"7.25..352", "0.001..0.0023", "123456.7..123456.9", "5..1000000000"} {
		space, err := spaceOf("@attribute size " + size)
		if err != nil {
			t.Fatal(err)
		}
		for axis := range space {
			for _, value := range space[axis].Values {
				name, text := Describe(axis, value)
				if again, read, ok := Read(name, text); !ok || again != axis || read != value {
					t.Errorf("%s %v is written %q and read as %v", name, value, text, read)
				}
			}
		}
	}
}
