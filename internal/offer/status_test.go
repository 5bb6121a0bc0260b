package offer

import (
	"slices"
	"testing"

	"precedent/internal/fault"
)

var allStatuses = []Status{Draft, Sent, Won, Lost, Closed, Template}

func TestEachTransitionStartsOnlyFromItsStatuses(t *testing.T) {
	for name, transition := range map[string]struct {
		from []Status
		to   Status
		run  func(*Offer) error
	}{
		"send":      {[]Status{Draft}, Sent, func(o *Offer) error { return o.Send(0, "", "") }},
		"revise":    {[]Status{Sent}, Draft, (*Offer).Revise},
		"win":       {[]Status{Sent, Draft}, Won, func(o *Offer) error { return o.Win(SentRevision{}, nil) }},
		"lose":      {[]Status{Sent, Draft}, Lost, func(o *Offer) error { return o.Lose(SentRevision{}, Loss{}) }},
		"stay":      {[]Status{Draft}, Sent, func(o *Offer) error { return o.StayWith(SentRevision{}) }},
		"take back": {[]Status{Won, Lost}, Sent, (*Offer).TakeBackAnswer},
	} {
		for _, status := range allStatuses {
			o := &Offer{Status: status}
			err := transition.run(o)
			allowed := slices.Contains(transition.from, status)
			if allowed && (err != nil || o.Status != transition.to) || !allowed && (err == nil || o.Status != status) {
				t.Errorf("%s from %s: %s, %v", name, status, o.Status, err)
			}
			if err := transition.run(&Offer{Status: status, Deleted: true}); fault.KindOf(err) != fault.Conflict {
				t.Errorf("%s from %s and deleted: %v", name, status, err)
			}
		}
	}
}

func TestWhatMayChangeFollowsTheStatus(t *testing.T) {
	for _, status := range allStatuses {
		o := &Offer{Status: status}
		if got, want := o.Editable(), status == Draft || status == Template; got != want {
			t.Errorf("%s is editable: %t", status, got)
		}
		if err := o.CheckRunning(); (err == nil) != (status == Won) {
			t.Errorf("%s takes actual hours: %v", status, err)
		}
		changed, err := o.SetDeleted(true)
		if want := status != Closed; changed != want || o.Deleted != want || (err == nil) != want {
			t.Errorf("deleting when %s: %t, %v", status, changed, err)
		}
		if o.Editable() || o.CheckRunning() == nil {
			t.Errorf("%s and deleted can be changed", status)
		}
	}
}

func TestWinningOrdersAllOfTheChosenOptionsOrNone(t *testing.T) {
	o := &Offer{Status: Sent}
	firm := o.Add(Job{Title: "Layout"}).ID
	film := o.Add(Job{Title: "Film", Optional: true}).ID
	o.Add(Job{Title: "Charts", Optional: true})
	sent := SentRevision{Number: 1, Last: true, Content: o.Content()}
	if err := o.Win(sent, []JobID{film, firm}); err == nil || o.Status != Sent || o.Jobs[1].Ordered {
		t.Fatalf("ordering what is no option: %v, %+v", err, o)
	}
	if err := o.Win(sent, []JobID{film}); err != nil || !o.Jobs[1].Ordered || o.Jobs[2].Ordered {
		t.Fatalf("ordering the film: %v, %+v", err, o.Jobs)
	}
	if err := o.TakeBackAnswer(); err != nil || o.Jobs[1].Ordered {
		t.Errorf("taking it back: %v, %+v", err, o.Jobs)
	}
}

func TestAnEditedDraftCannotGoBackToWhatWasSent(t *testing.T) {
	o := &Offer{Status: Draft, Edition: 4}
	if err := o.StayWith(SentRevision{Edition: 3}); err == nil || o.Status != Draft {
		t.Errorf("got %s, %v", o.Status, err)
	}
}
