package offer

import (
	"testing"

	"precedent/internal/history"
)

func TestTheReserveFollowsItsModeUntilTheOfferIsSent(t *testing.T) {
	risk := &Risk{Excess: []float64{0, 0.2, 0.05}, Quantile: func(p float64) float64 { return 50.05 * p }}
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
		if got := o.ReserveHours(test.risk); got != test.want {
			t.Errorf("%s: %v h, want %v", name, got, test.want)
		}
	}
}
