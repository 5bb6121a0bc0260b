package service_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"precedent/internal/history"
	"precedent/internal/service"
)

// job has unknown hours if they are 0.
func job(title, jobType string, hours float64) service.Job {
	return service.Job{Title: title, Type: jobType, Hours: history.Hours{Value: hours, Known: hours > 0}}
}

func match(index int, reason service.Reason) service.Match {
	return service.Match{Index: index, Reason: reason}
}

var none = match(-1, service.NoMatch)

func TestPair(t *testing.T) {
	type jobs = []service.Job
	type matches = []service.Match
	quote := jobs{job("Konzept", "", 40), job("Entwurf", "", 60), job("Programmierung", "", 160)}
	for name, c := range map[string]struct {
		first, second jobs
		want          matches
	}{
		"close hours alone": {
			quote, jobs{job("Ideas", "", 40), job("Screens", "", 60), job("Travel", "", 160)}, matches{none, none, none},
		},
		"a shortened word": {
			jobs{job("Back-end development", "", 40), job("Front-end development", "", 90)},
			jobs{job("Frontend dev", "", 40), job("Back end dev.", "", 90)},
			matches{match(1, service.LikeTitle), match(0, service.LikeTitle)},
		},
		"a longer start of a word is a guess": {
			jobs{job("Server configuration", "", 9), job("Web testimonials", "", 9)},
			jobs{job("Web test", "", 9), job("Server config", "", 9)},
			matches{match(1, service.RelatedTitle), match(0, service.RelatedTitle)},
		},
		"wordings of one starter entry": {
			jobs{job("Konzept", "", 4)}, jobs{job("Concept", "", 90)}, matches{match(0, service.SameService)},
		},
		"titles come before hours": {
			jobs{job("Testing", "", 10), job("Printing", "", 50), job("Wedding cake", "", 5)},
			jobs{job("Quality assurance", "", 50), job("PRINTING", "", 10), job("Cake for the wedding", "", 90)},
			matches{match(0, service.SameService), match(1, service.SameTitle), match(2, service.LikeTitle)},
		},
		"several match one by title, but not by a guess": {
			jobs{job("Printing", "", 20)},
			jobs{job("Printing (proofs)", "", 5), job("Printing (run)", "", 15), job("Shipping", "", 20)},
			matches{match(0, service.SameService), match(0, service.SameService), none},
		},
		"a title that occurs twice": {
			jobs{job("Meeting", "", 2), job("Meeting", "", 8)}, jobs{job("Meeting", "", 7), job("Meeting", "", 6)},
			matches{match(1, service.SameTitle), match(0, service.SameTitle)},
		},
		"types come before hours and order": {
			jobs{job("Entwurf", "Design", 40), job("Umsetzung", "Code", 50)},
			jobs{job("Build", "code", 40), job("Screens", "design", 50)},
			matches{match(1, service.SameType), match(0, service.SameType)},
		},
		"types in another language say nothing": {
			jobs{job("Entwurf", "Gestaltung", 40)}, jobs{job("Entwurfe 2", "Design", 42)},
			matches{match(0, service.RelatedTitle)},
		},
		"a typo is a guess": {
			jobs{job("Translation", "", 8), job("Layout", "", 8)}, jobs{job("Transaltion", "", 8)},
			matches{match(0, service.RelatedTitle)},
		},
		"order alone": {
			jobs{job("Konzept", "", 0), job("Entwurf", "", 0)}, jobs{job("Ideas", "", 5), job("Screens", "", 9)},
			matches{none, none},
		},
		"hours far apart": {
			jobs{job("Code", "", 100), job("Hosting", "", 2)}, jobs{job("Code", "", 100), job("Bug fixing", "", 30)},
			matches{match(0, service.SameTitle), none},
		},
		"nothing to match": {nil, quote, matches{none, none, none}},
	} {
		if got := firm().Pair(c.first, c.second); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPairNeedsNoHistory(t *testing.T) {
	got := learn().Pair(
		[]service.Job{job("Code", "", 30), job("Logo design", "", 8)},
		[]service.Job{job("Logodesigns", "", 9), job("Code review", "", 28)})
	if want := []service.Match{match(1, service.LikeTitle), match(0, service.RelatedTitle)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !got[0].Reason.Sure() || got[1].Reason.Sure() {
		t.Error("a like title is sure, and a related one is a guess")
	}
}

func TestAGuessTakesAJobThatNothingElseHas(t *testing.T) {
	services := firm()
	jobs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) service.Job {
		title := rapid.SampledFrom([]string{"", "Code", "Code review", "Tests", "Entwurf", "Travel", "?"}).Draw(t,
			"title")
		jobType := fmt.Sprint(rapid.IntRange(0, 2).Draw(t, "type"))
		return job(title, jobType, rapid.Float64Range(-1, 1e6).Draw(t, "hours"))
	}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		first := jobs.Draw(t, "first")
		matches := services.Pair(first, jobs.Draw(t, "second"))
		uses := map[int]int{}
		for _, m := range matches {
			uses[m.Index]++
		}
		for _, m := range matches {
			if m != none && (m.Reason == service.NoMatch || m.Index < 0 || !m.Reason.Sure() && uses[m.Index] > 1) {
				t.Fatalf("got %v", matches)
			}
		}
	})
}

func TestPlace(t *testing.T) {
	offered := []service.Job{
		job("Front-end development", "Code", 90), job("Layout", "Design", 8), job("Layout", "Design", 30),
		job("Hosting", "Operations", 4),
	}
	tracked := []service.Job{
		job("Frontend dev", "", 4), job("Layout", "", 30), job("Hosting contract", "", 1), job("Hosting invoice", "", 1),
		job("Backups", "Operations", 1), job("Icons", "Design", 8), job("Travel", "", 90),
	}
	want := []service.Match{
		match(0, service.LikeTitle), match(2, service.RelatedTitle), match(3, service.RelatedTitle),
		match(3, service.RelatedTitle), match(3, service.SameType), none, none,
	}
	if got := learn().Place(offered, tracked); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlaceDoesNotGuessBetweenEquallyRelatedJobs(t *testing.T) {
	offered := []service.Job{job("Hosting contract", "", 8), job("Hosting invoice", "", 9)}
	if got := learn().Place(offered, []service.Job{job("Hosting", "", 5)}); got[0] != none {
		t.Errorf("got %v", got)
	}
}
