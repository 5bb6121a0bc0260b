package backtest

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// statsmodels: WLS(e, b, weights=1/b).fit(cov_type="HC1", use_t=True) gives params and conf_int().
func TestComparisonMatchesStatsmodels(t *testing.T) {
	b := []float64{1, 2, 0.5, 3, 1.5, 2.5, 1, 4, 0.8, 2.2, 1.7, 0.9}
	e := []float64{0.9, 1.5, 0.7, 2.1, 1.6, 2, 0.6, 3.1, 0.9, 1.5, 1.4, 0.8}
	want := Comparison{Ratio: 0.81042654, Low: 0.72738691, High: 0.89346618, Verdict: Better}
	if diff := cmp.Diff(want, compare(e, b), cmpopts.EquateApprox(0, 1e-7)); diff != "" {
		t.Error(diff)
	}
	backwards := slices.Clone(b)
	slices.Reverse(backwards)
	for want, got := range map[Verdict]Comparison{
		Worse: compare(b, e), Level: compare(backwards, b), TooFew: compare(e[:9], b[:9]),
	} {
		if got.Verdict != want {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
}

func oneJobTrial(year int, customer string, own, proposed, actual float64) Trial {
	advised := Guess{Typical: proposed, Mean: 1.25 * proposed, Low: proposed / 2, High: 1.5 * proposed}
	outcome := Outcome{history.HoursOf(actual), [sources]Guess{plainGuess(own), advised, plainGuess(own)}}
	return Trial{
		Project: &history.Project{Date: history.NewDate(year, 1, 1), Customer: customer}, Quoted: true,
		Jobs: []JobOutcome{{outcome, "Design"}}, Total: outcome,
	}
}

func TestSummariseByHand(t *testing.T) {
	trials := []Trial{
		oneJobTrial(2020, "Bolt", 4, 8, 8), oneJobTrial(2020, "Acme", 10, 20, 10), oneJobTrial(2021, "ACME", 2, 4, 8),
	}
	trials[0].Hidden, trials[0].Alarm = &Omission{Seen: true, Place: 1}, true
	trials[1].Hidden = &Omission{Seen: true, Place: 2, Raised: true}
	trials[2].Unquoted = []Omission{{Hours: 3, Raised: true}, {Hours: 5}}
	report := Summarise(trials)

	type figures struct {
		MAE, RMSE, LogError, Ratio float64
		Held                       Count
		Quote                      Quote
	}
	for source, want := range map[Source]figures{
		Baseline: {10.0 / 3, math.Sqrt(52.0 / 3), math.Ln2, 1, Count{}, Quote{16, 26, 10, 0, Count{2, 3}}},
		Default: {
			14.0 / 3, math.Sqrt(116.0 / 3), 2 * math.Ln2 / 3, 2.0 / 3, Count{2, 3}, Quote{40, 26, 3, 17, Count{1, 3}},
		},
	} {
		s := report.Jobs.Of[source]
		got := figures{s.MAE, s.RMSE, s.LogError, s.Against.Ratio, s.Held, report.Quotes[source]}
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
			t.Errorf("%s:\n%s", report.Name(source), diff)
		}
	}
	want := Forgotten{
		Seen: Count{2, 2}, First: Count{1, 2}, Raised: Count{1, 2}, Alarms: Count{1, 2}, Caught: Count{1, 2}, Hours: 8,
		HoursCaught: 3,
	}
	if report.Forgotten != want {
		t.Errorf("got %+v, want %+v", report.Forgotten, want)
	}
	if len(report.Years) != 2 || len(report.Customers) != 2 || report.Customers[0].Name != "Acme" ||
		report.Customers[0].Outcomes != 2 {
		t.Errorf("got the years %+v and customers %+v", report.Years, report.Customers)
	}
}

func TestALossIsSaidPlainly(t *testing.T) {
	report := Summarise(slices.Repeat([]Trial{oneJobTrial(2020, "Acme", 4, 2, 8)}, 40))
	got, want := report.Finding(Default), "did not beat the leads’ own figures: it had 100% more error"
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
	if got := report.RangeFinding(); !strings.Contains(got, "too narrow") {
		t.Errorf("got %q for ranges that never held", got)
	}
}

func TestCountDecisions(t *testing.T) {
	h := history.HoursOf
	jobs := []offer.Job{
		{Decision: offer.Accepted, Own: h(4), Proposed: h(6), Settled: h(6), Actuals: offer.Actuals{Actual: h(7)}},
		{Decision: offer.Accepted, Proposed: h(6), Settled: h(6), Actuals: offer.Actuals{Actual: h(7)},
			Suggested: true},
		{Decision: offer.Modified, Own: h(1), Proposed: h(6), Settled: h(8), Actuals: offer.Actuals{Actual: h(9)}},
		{Decision: offer.Ignored, Own: h(4), Proposed: h(6), Actuals: offer.Actuals{Actual: h(5)}},
		{Decision: offer.Modified, Settled: h(8),
			Actuals: offer.Actuals{Actual: h(9)}}, // typed where there was no proposal
		{Own: h(4), Actuals: offer.Actuals{Actual: h(9)}},
	}
	got := CountDecisions([]*offer.Offer{
		{Status: offer.Closed, Jobs: jobs}, {Status: offer.Won, Jobs: jobs[:1], Dismissed: []string{"Print"}},
	})
	want := Decisions{
		Accepted: Decided{Count: 3, Proposal: 1}, Modified: Decided{Count: 1, Lead: 1},
		Ignored:   Decided{Count: 1, Tied: 1},
		JobsAdded: 1, JobsDismissed: 1,
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
