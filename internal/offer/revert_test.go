package offer

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"precedent/internal/history"
)

func stored(t *testing.T, o *Offer) (text string, copied *Offer) {
	t.Helper()
	document, err := json.Marshal(o)
	if err == nil {
		err = json.Unmarshal(document, &copied)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(document), copied
}

func threeJobs() *Offer {
	o := &Offer{Status: Draft, Title: "Flyer"}
	for _, title := range []string{"A", "B", "C"} {
		o.Add(Job{Title: title})
	}
	return o
}

func stepOf(t *testing.T, o *Offer, job JobID, edit func(*Offer)) Step {
	_, before := stored(t, o)
	edit(o)
	_, after := stored(t, o)
	return Step{Change{Job: job}, before, after}
}

func TestRevertingKeepsWhatOthersChangedSince(t *testing.T) {
	own := func(i int, hours float64) func(*Offer) {
		return func(o *Offer) { o.Jobs[i].Own = history.HoursOf(hours) }
	}
	remove := func(id JobID) func(*Offer) { return func(o *Offer) { _, _ = o.Remove(id) } }
	dismiss := func(title string) func(*Offer) { return func(o *Offer) { o.Dismiss(title, true) } }
	add := func(o *Offer) { o.Add(Job{Title: "D"}) }
	for name, c := range map[string]struct {
		mine, theirs func(*Offer)
		want         string // "" is a conflict
	}{
		"another job":           {own(0, 1), own(1, 2), "A0 B2 C0 []"},
		"the job's title":       {own(0, 1), func(o *Offer) { o.Jobs[0].Title = "Z" }, "Z0 B0 C0 []"},
		"the same figure":       {own(0, 1), own(0, 2), ""},
		"the job is gone":       {own(0, 1), remove(1), ""},
		"a removal":             {remove(2), add, "A0 B0 C0 D0 []"},
		"its neighbour's too":   {remove(2), remove(1), "B0 C0 []"},
		"an addition":           {add, own(0, 2), "A2 B0 C0 []"},
		"they worked on it":     {add, own(3, 2), ""},
		"a move":                {func(o *Offer) { _ = o.Move(1, 2) }, add, "A0 B0 C0 D0 []"},
		"another item of a set": {dismiss("X"), dismiss("Y"), "A0 B0 C0 [Y]"},
	} {
		o := threeJobs()
		step := stepOf(t, o, 1, c.mine)
		c.theirs(o)
		got := ""
		if o.Revert(step) {
			for _, job := range o.Jobs {
				got += fmt.Sprint(job.Title, job.Own.Value, " ")
			}
			got += fmt.Sprint(o.Dismissed)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRevertingAllStepsInTurnGivesEachEarlierOffer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		o := threeJobs()
		var steps []Step
		for n := 0; n < 12 && len(o.Jobs) > 0; n++ {
			id := o.Jobs[random.IntN(len(o.Jobs))].ID
			steps = append(steps, stepOf(t, o, id, func(o *Offer) {
				job, _ := o.Job(id)
				[]func(){
					func() { o.Add(Job{Title: "New"}) },
					func() { _, _ = o.Remove(id) },
					func() { _ = o.Move(id, random.IntN(4)) },
					func() { job.Own = history.HoursOf(float64(n)) },
					func() { job.Pin(history.PastJob{Job: history.JobID(random.IntN(3))}, random.IntN(3) > 0) },
					func() { o.SetAttribute("Division", fmt.Sprint(n)) },
					func() { o.Pricing.Letter.Terms = new(fmt.Sprint(n)) },
				}[random.IntN(7)]()
			}))
		}
		for i := len(steps) - 1; i >= 0; i-- {
			steps[i].Before.LastJob = o.LastJob
			want, _ := stored(t, steps[i].Before)
			_, o = stored(t, o)
			reverted := o.Revert(steps[i])
			if got, _ := stored(t, o); !reverted || got != want {
				t.Fatalf("reverted: %t\n got %s\nwant %s", reverted, got, want)
			}
		}
	}
}
