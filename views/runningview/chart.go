package runningview

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/app/running"
	"precedent/internal/forecast"
	"precedent/internal/history"
	"precedent/views/ui"
)

// The plot's own units. It is stretched to the width of the page.
const plotWidth, plotHeight = 1000, 180

// plot places a project's timeline on a chart.
type plot struct {
	*running.Progress
	days, hours ui.Scale
}

func newPlot(p *running.Progress) plot {
	const headroom = 1.04
	top := p.Budget
	for _, point := range p.Timeline {
		top = max(top, point.P90)
	}
	first, last := p.Timeline[0].Day, p.Timeline[len(p.Timeline)-1].Day
	return plot{p, ui.Scale{Low: float64(first), High: float64(last)}, ui.Scale{High: top * headroom}}
}

func (p plot) y(hours float64) string {
	return fmt.Sprintf("%.1f", plotHeight*(1-p.hours.Share(hours)))
}

func (p plot) points(hours func(forecast.Point) float64) []string {
	points := make([]string, len(p.Timeline))
	for i, point := range p.Timeline {
		points[i] = fmt.Sprintf("%.1f,%s", plotWidth*p.days.Share(float64(point.Day)), p.y(hours(point)))
	}
	return points
}

func (p plot) line(hours func(forecast.Point) float64) string {
	return strings.Join(p.points(hours), " ")
}

// area is the outline of what lies between two lines.
func (p plot) area(low, high func(forecast.Point) float64) string {
	back := p.points(low)
	slices.Reverse(back)
	return strings.Join(append(p.points(high), back...), " ")
}

func (p plot) budget(point forecast.Point) float64 { return p.BudgetOn(point.Day) }

func nothing(forecast.Point) float64   { return 0 }
func worked(p forecast.Point) float64  { return p.Worked }
func low(p forecast.Point) float64     { return p.P10 }
func typical(p forecast.Point) float64 { return p.P50 }
func high(p forecast.Point) float64    { return p.P90 }

// dayTicks returns the first day, the last and, if there is room, the one halfway.
func (p plot) dayTicks() []dayTick {
	first, last := history.Date(p.days.Low), history.Date(p.days.High)
	ticks := []dayTick{{first, "start"}, {last, "end"}}
	if last-first > 3 {
		ticks = append(ticks, dayTick{(first + last) / 2, "middle"})
	}
	return ticks
}

type dayTick struct {
	day    history.Date
	anchor string
}
