package offer

import (
	"testing"

	"precedent/internal/history"
)

func TestTheReserveFollowsItsModeUntilTheOfferIsSent(t *testing.T) {
	risk := &Risk{Jobs: []JobRisk{{}, {10, 12}, {40, 42}}, Quantile: func(p float64) float64 { return 50.05 * p }}
	for name, test := range map[string]struct {
		status  Status
		reserve Reserve
		risk    *Risk
		want    float64
	}{
		"the usual overrun":    {Draft, Reserve{}, risk, 3}, // 10 × 0.2 + 20 × 0.05
		"rounded up":           {Draft, Reserve{Mode: ReserveConfidence, Confidence: 0.8}, risk, 10.1},
		"sure enough already":  {Draft, Reserve{Mode: ReserveConfidence, Confidence: 0.5}, risk, 0},
		"none":                 {Draft, Reserve{Mode: ReserveNone, Hours: 7}, risk, 0},
		"without history":      {Draft, Reserve{}, nil, 0},
		"fixed, no history":    {Draft, Reserve{Mode: ReserveFixed, Hours: 7}, nil, 7},
		"as sent, whatever is": {Won, Reserve{Mode: ReserveFixed, Hours: 7, Sent: 4}, risk, 4},
	} {
		o := &Offer{Status: test.status, Reserve: test.reserve}
		o.Add(Job{Kind: Section})
		o.Add(Job{Own: history.HoursOf(10)})
		o.Add(Job{Own: history.HoursOf(15), Settled: history.HoursOf(20)})
		if got := o.ReserveHours(test.risk, RoundHardly); got != test.want {
			t.Errorf("%s: %v h, want %v", name, got, test.want)
		}
	}
}

func TestHoursThatAreAlreadyActualGetNoReserve(t *testing.T) {
	o := &Offer{Status: Draft}
	o.Add(Job{Took: history.HoursOf(100), Settled: history.HoursOf(100)})
	o.Add(Job{Took: history.HoursOf(30), Settled: history.HoursOf(40)})
	o.Add(Job{Kind: Percentage, Percent: 10})
	// A quarter of the 40 h that were typed, and of the 4 h that follow them.
	if got := o.ReserveHours(&Risk{Jobs: []JobRisk{{100, 125}, {40, 50}, {}}}, RoundHardly); got != 11 {
		t.Errorf("%v h, want 11", got)
	}
}

func TestHoursThatArePlannedGenerouslyNeedLessReserve(t *testing.T) {
	for planned, want := range map[float64]float64{20: 10, 40: 20, 50: 10, 60: 0, 400: 0} {
		o := &Offer{Status: Draft}
		o.Add(Job{Own: history.HoursOf(planned)})
		if got := o.ReserveHours(&Risk{Jobs: []JobRisk{{Typical: 40, Mean: 60}}}, RoundHardly); got != want {
			t.Errorf("%v h for a job of typically 40 h and 60 h on average get %v h, want %v", planned, got, want)
		}
	}
}
