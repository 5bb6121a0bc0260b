package forecast_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"precedent/internal/forecast"
	"precedent/internal/history"
)

var hours = history.HoursOf

func done(planned, worked float64) forecast.Job {
	return forecast.Job{Planned: hours(planned), Worked: hours(worked), Done: true}
}

func open(planned, worked float64) forecast.Job {
	return forecast.Job{Planned: hours(planned), Worked: history.Hours{Value: worked, Known: worked > 0}}
}

// The plan is 1,000 h, so the pace is (138 + 333.3) / (90 + 333.3) = 1.1134, and 9% of it is under way.
//
//	open, 48 h on 30: 48 + 12 · (1 − 8/38 · 0.09) = 59.8
//	not begun, 910 h: 910.003 · 1.1134 = 1013.2
func TestAnEarlyOverrunCarriesOnInPart(t *testing.T) {
	f := forecast.Prior.Forecast([]forecast.Job{done(20, 35), done(40, 55), open(30, 48), open(910, 0)})
	if want := []float64{35, 55, 60, 1013}; !slices.Equal(f.Jobs, want) || f.P50 != 1163 {
		t.Errorf("got %v, in all %v; want %v", f.Jobs, f.P50, want)
	}
	if f.Earned != 90 || f.Spent != 138 || math.Abs(f.Factor-1.1134) > 1e-4 {
		t.Errorf("%v h against %v, and a factor of %v", f.Spent, f.Earned, f.Factor)
	}
	// The width is 0.4 · ((1025 + 24) / 1163)^0.7 = 0.3721.
	if math.Abs(f.P10-716.9) > 0.1 || math.Abs(f.P90-2230.5) > 0.2 {
		t.Errorf("the range is %v to %v", f.P10, f.P90)
	}
}

func TestUnmatchedHoursUseUpThePlan(t *testing.T) {
	for unmatched, want := range map[float64]float64{40: 200, 250: 250} {
		jobs := []forecast.Job{open(100, 0), open(100, 0), {Worked: hours(unmatched), Unmatched: true}}
		f := forecast.Prior.Forecast(jobs)
		if math.Abs(f.P50-want) > 1e-9 || f.Jobs[0] != 100 || f.Jobs[1] != 100 {
			t.Errorf("with %v h unmatched: %v from %v, want %v with both jobs on plan", unmatched, f.P50, f.Jobs, want)
		}
	}
}

func TestAProposedPlanGetsNoSecondOverrun(t *testing.T) {
	proposed := open(100, 0)
	proposed.Proposed = true
	f := forecast.Model{Usual: 1.3, Carry: 0.6, Spread: 0.4}.Forecast([]forecast.Job{open(100, 0), proposed})
	if !slices.Equal(f.Jobs, []float64{130, 100}) {
		t.Errorf("got %v", f.Jobs)
	}
}

func TestAForecastAddsUpAndMovesSmoothly(t *testing.T) {
	jobs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) forecast.Job {
		job := open(float64(rapid.IntRange(0, 200).Draw(t, "planned")), float64(rapid.IntRange(0, 300).Draw(t, "worked")))
		job.Done = rapid.Bool().Draw(t, "done")
		job.Worked.Known = job.Worked.Known || job.Done
		return job
	}), 1, 8)
	rapid.Check(t, func(t *rapid.T) {
		jobs := jobs.Draw(t, "jobs")
		f, sum := forecast.Prior.Forecast(jobs), 0.0
		for i, job := range jobs {
			if sum += f.Jobs[i]; f.Jobs[i] < job.Worked.Value || job.Done && f.Jobs[i] != job.Worked.Value {
				t.Fatalf("%+v is forecast at %v", job, f.Jobs[i])
			}
		}
		if sum != f.P50 || !(f.Worked <= f.P10 && f.P10 <= f.P50 && f.P50 <= f.P90) {
			t.Fatalf("got %+v", f)
		}
		// Each job's forecast is rounded, to an hour at most.
		jobs[0].Worked = jobs[0].Worked.Plus(hours(0.01))
		if next := forecast.Prior.Forecast(jobs); math.Abs(next.P50-f.P50) > 0.1+float64(len(jobs)) {
			t.Fatalf("a minute more took it from %v to %v", f.P50, next.P50)
		}
	})
}

// firm invents projects of six jobs, finished one a day. A job takes its estimate · usual · noise, of which one
// part is the project's and one its own.
func firm(projects int, usual, ofProject, ofJob float64) []history.Project {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]history.Project, projects)
	for i := range all {
		shared := ofProject * random.NormFloat64()
		for range 6 {
			all[i].Jobs = append(all[i].Jobs, history.Job{
				Finished: history.Date(i + 1), Estimated: hours(40),
				Actual: hours(40 * usual * math.Exp(shared+ofJob*random.NormFloat64())),
			})
		}
	}
	return all
}

func TestTheModelFollowsTheFirm(t *testing.T) {
	if got := forecast.NewPast(nil).Before(0); got != forecast.Prior {
		t.Errorf("without history: %+v", got)
	}
	// b = ln 1.5 · n / (n + 20) is 0.0811 for 5 projects and 0.3686 for 200, and b² / (b² + 0.01) is 0.397 and 0.931.
	for projects, want := range map[int]float64{5: 1.0327, 400: 1.4096} {
		if got := forecast.NewPast(firm(projects, 1.5, 0, 0)).Before(0); math.Abs(got.Usual-want) > 1e-4 {
			t.Errorf("from %d projects: %+v", projects, got)
		}
	}
	together, apart := forecast.NewPast(firm(200, 1, 0.5, 0.05)).Before(0), forecast.NewPast(firm(200, 1, 0, 0.5)).Before(0)
	if together.Carry <= forecast.Prior.Carry || apart.Carry >= forecast.Prior.Carry {
		t.Errorf("jobs that overrun together carry %v, and independent ones %v", together.Carry, apart.Carry)
	}
	if steady := forecast.NewPast(firm(200, 1, 0, 0.05)).Before(0); steady.Spread > apart.Spread/2 {
		t.Errorf("a steady firm's spread is %v, and an unsteady one's %v", steady.Spread, apart.Spread)
	}
}

func TestTheModelOfADayKnowsNothingFromThatDayOn(t *testing.T) {
	projects := firm(100, 1.2, 0.3, 0.3)
	if got, want := forecast.NewPast(projects).Before(51), forecast.NewPast(projects[:50]).Before(0); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheTimelineKnowsOnlyEachDaysHours(t *testing.T) {
	courses := []forecast.Course{
		{Job: done(10, 20), DoneOn: 12, Days: []history.DayHours{{Day: 10, Hours: 5}, {Day: 12, Hours: 15}}},
		{Job: open(50, 0)},
		{Job: open(30, 0), Extras: []history.DayHours{{Day: 14, Hours: 30}}},
	}
	want := map[history.Date][]forecast.Job{
		9:  {open(10, 0), open(50, 0), {}},
		10: {open(10, 5), open(50, 0), {}},
		12: {done(10, 20), open(50, 0), {}},
		14: {done(10, 20), open(50, 0), open(30, 0)},
	}
	points := forecast.Prior.Timeline(courses, 10)
	for _, point := range points {
		if then := forecast.Prior.Forecast(want[point.Day]); point.P50 != then.P50 || point.P90 != then.P90 {
			t.Errorf("day %d: got %+v, want %+v", point.Day, point.Forecast, then)
		}
	}
	if few := forecast.Prior.Timeline(courses, 1); len(points) != 4 || len(few) != 2 || few[1].Day != 14 {
		t.Errorf("%d points, and of one day %+v", len(points), few)
	}
}

// Of the 20 h for finishing, 1 − 8/88 count.
func TestTheHoursForFinishingFadeWhileAJobRests(t *testing.T) {
	for days, want := range map[int]float64{0: 98, 7: 98, 14: 92, 28: 80, 300: 80} {
		job := open(80, 80)
		job.Resting = days
		if got := forecast.Prior.Forecast([]forecast.Job{job}).P50; got != want {
			t.Errorf("after %d days: %v, want %v", days, got, want)
		}
	}
}
