// Package accuracyview draws the replay, the ratings and the settings for estimates.
package accuracyview

import (
	"fmt"
	"math"

	"precedent/internal/backtest"
	"precedent/internal/history"
	"precedent/internal/words"
	"precedent/views/ui"
)

var accuracyFills = map[backtest.Source]string{
	backtest.Baseline: "fill-plain", backtest.Default: "fill-accent", backtest.SVR: "fill-other",
}

var accuracyTones = map[backtest.Verdict]ui.Tone{backtest.Better: ui.Good, backtest.Worse: ui.Warn}

// accuracyMissScale holds every source's log error.
func accuracyMissScale(scores backtest.Scores) ui.Scale {
	var scale ui.Scale
	for _, score := range scores.Of {
		scale.High = max(scale.High, score.LogError)
	}
	return scale
}

// accuracyQuoteScale runs from the most hours left unquoted, as a negative, to the most quoted in vain.
func accuracyQuoteScale(report *backtest.Report) ui.Scale {
	var scale ui.Scale
	for _, quote := range report.Quotes {
		scale.Low, scale.High = min(scale.Low, -quote.Unquoted), max(scale.High, quote.Unworked)
	}
	return scale
}

// accuracyRatioScale is centred on the baseline and shared by all groups. It holds the default
// method's ratios up to double and half; what lies beyond sits at an end.
func accuracyRatioScale(report *backtest.Report) ui.Scale {
	reach := 1.25
	for _, groups := range [][]backtest.Group{report.Years, report.Types, report.Customers} {
		for _, group := range groups {
			if against := group.Of[backtest.Default].Against; against.Verdict != backtest.TooFew {
				reach = max(reach, against.High, 1/max(against.Low, 0.5))
			}
		}
	}
	reach = math.Min(reach, 2)
	return ui.Scale{Low: 1 / reach, High: reach, Log: true}
}

func accuracyFactor(score backtest.Score) string { return "×" + words.Fixed(score.Factor(), 2) }

// RatingURL returns the address of the page for rating projects against one.
func RatingURL(id history.ProjectID) string { return fmt.Sprintf("/accuracy/ratings/%d", id) }
