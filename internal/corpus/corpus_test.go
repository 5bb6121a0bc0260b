package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/search"
)

var words = search.NewAnalyzer(nil, nil)

func project(key string, offered, finished history.Date, customer string, jobs ...string) history.Project {
	p := history.Project{ID: historytest.ProjectID(key), Key: key, Date: offered, Customer: customer}
	for _, title := range jobs {
		p.Jobs = append(p.Jobs, history.Job{Title: title, Finished: finished})
	}
	return p
}

func TestNamesAreNumberedWhateverTheirCase(t *testing.T) {
	c := New([]history.Project{
		project("b", 2, 3, "ACME  Ltd", "x"), project("a", 1, 3, "Acme Ltd", "y", "z"), project("c", 3, 4, ""),
	}, words)
	if got := c.Customer.Of; !slices.Equal(got, []int32{1, 1, history.Blank}) || c.Customer.Spelling(1) != "Acme Ltd" {
		t.Errorf("customers are %v, the first spelt %q", got, c.Customer.Spelling(1))
	}
	if c.Customer.Number(" acme ltd") != 1 || c.Customer.Number("Birch") != history.Unseen ||
		c.Customer.Number(" ") != history.Blank {
		t.Error("a typed name gets the wrong number")
	}
	if first, end := c.Jobs(1); first != 2 || end != 3 || c.Job(2).Title != "x" {
		t.Errorf("the newer project has jobs %d to %d", first, end)
	}
}

func TestReplayShowsAProjectOnlyOnceItIsFinished(t *testing.T) {
	c := New([]history.Project{
		project("long", 10, 35, "", "x"), project("short", 12, 15, "", "x"), project("undated", 0, 20, "", "x"),
		project("last", 30, 31, "", "x"),
	}, words)
	var events []string
	note := func(format string) func(int32) {
		return func(p int32) { events = append(events, fmt.Sprintf(format, c.Projects[p].Key)) }
	}
	c.Timeline.Replay(note("+%s"), note("-%s"))
	if got, want := strings.Join(events, " "), "+long +short -short +undated -undated +last -last -long"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestTopKEqualsSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(0, 12).Draw(t, "limit")
		best, all := NewTopK(limit), []Scored{}
		for i, score := range rapid.SliceOfN(rapid.IntRange(-4, 4), 0, 80).Draw(t, "scores") {
			best.Add(int32(i), float32(score))
			all = append(all, Scored{int32(i), float32(score)})
		}
		slices.Reverse(all)
		slices.SortStableFunc(all, func(a, b Scored) int { return cmp.Compare(b.Score, a.Score) })
		if got, want := best.Sorted(), all[:min(limit, len(all))]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestRadixSortEqualsAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var got []Scored
		for i, score := range rapid.SliceOf(rapid.Float32Range(0, 1e9)).Draw(t, "scores") {
			got = append(got, Scored{int32(i), max(score, -score)})
		}
		want := slices.Clone(got)
		slices.SortStableFunc(want, func(a, b Scored) int { return cmp.Compare(a.Score, b.Score) })
		if RadixSort(got, make([]Scored, len(got))); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAPastJobIsFoundOnlyInItsProject(t *testing.T) {
	newer, older := project("b", 2, 3, "", "x", "y"), project("a", 1, 3, "", "z")
	newer.Jobs[0].ID, newer.Jobs[1].ID, older.Jobs[0].ID = 1, 2, 3
	c := New([]history.Project{newer, older}, words)
	if job, found := c.JobNumber(history.PastJob{Project: newer.ID, Job: 2}); !found || c.Job(job).Title != "y" {
		t.Errorf("got job %d; found: %v", job, found)
	}
	for _, past := range []history.PastJob{{Project: newer.ID, Job: 3}, {Project: newer.ID}, {Project: 99, Job: 1}} {
		if job, found := c.JobNumber(past); found {
			t.Errorf("%+v is taken for job %d", past, job)
		}
	}
}
