package offerview

import (
	"math"

	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/views/ui"
)

// rangeScale fits a proposal's range and the lead's own hours, on a log scale since overruns are ratios.
func rangeScale(proposal *recommend.Proposal, own history.Hours) ui.Scale {
	const least, margin = 0.01, 1.2
	low, high := max(proposal.P10, least), max(proposal.P90, least)
	if own.Positive() {
		low, high = min(low, own.Value), max(high, own.Value)
	}
	return ui.Scale{Low: low / margin, High: high * margin, Log: true}
}

// totalBar is one bar of the total's histogram.
type totalBar struct {
	from, to float64
	height   float64
}

const totalChartHeight = 56

// totalBars bins the simulated totals, leaving out the far tails, which would flatten the rest.
func totalBars(total *recommend.Total, quoted float64) (ui.Scale, []totalBar) {
	const count = 28
	scale := ui.Scale{Low: total.Quantile(0.005), High: total.Quantile(0.97)}
	if quoted > 0 {
		scale = ui.Scale{Low: min(scale.Low, quoted*0.95), High: max(scale.High, quoted*1.05)}
	}
	width := (scale.High - scale.Low) / count
	bars, tallest := make([]totalBar, count), math.SmallestNonzeroFloat64
	for i := range bars {
		from := scale.Low + float64(i)*width
		// Averaged over three bars, which smooths the noise of a finite simulation.
		bars[i] = totalBar{from, from + width, total.ChanceAbove(from-width) - total.ChanceAbove(from+2*width)}
		tallest = max(tallest, bars[i].height)
	}
	for i := range bars {
		bars[i].height = math.Round(bars[i].height / tallest * totalChartHeight)
	}
	return scale, bars
}
