package businessview

import (
	"fmt"
	"math"
	"strings"

	"precedent/internal/app/business"
	"precedent/internal/words"
	"precedent/views/ui"
)

// bar is one line of a bar chart.
type bar struct {
	*business.Figure
	length       float64 // 0 draws none; below 0 it points to the left
	fill         string
	value, aside string
}

// barScale has room for every bar, from zero.
func barScale(bars []bar) (scale ui.Scale) {
	for _, b := range bars {
		scale.Low, scale.High = min(scale.Low, b.length), max(scale.High, b.length)
	}
	return scale
}

func (v view) offerBars(fill string, figures ...*business.Figure) (bars []bar) {
	for _, f := range figures {
		bars = append(bars, bar{f, f.Amount, fill, v.money(f.Amount), count(f)})
	}
	return bars
}

func (v view) pipelineBars(b *business.Bids) []bar {
	return append(v.offerBars("fill-accent", b.Valid, b.Expiring, b.Revised), v.offerBars("fill-plain", b.Expired)...)
}

// chartBars draws each group. The rest gets no bar, since that would often dwarf them all.
func chartBars(chart business.Chart, draw func(*business.Figure) bar) (bars []bar) {
	for _, f := range chart.Groups {
		bars = append(bars, draw(f))
	}
	if chart.Rest != nil {
		rest := draw(chart.Rest)
		rest.length = 0
		bars = append(bars, rest)
	}
	return bars
}

func (v view) unpaidBar(f *business.Figure) bar {
	return bar{f, f.Hours, "fill-warn", hours(f.Hours), words.If(f.Amount > 0, v.money(f.Amount), "")}
}

func biasBar(f *business.Figure) bar {
	b := bar{Figure: f, value: change(f.Values), aside: count(f)}
	if f.Planned > 0 {
		b.length = f.Hours/f.Planned - 1
	}
	b.fill = words.If(b.length > 0, "fill-warn", "fill-accent")
	return b
}

const columnsHeight = 150

// columns is a chart of amounts over time, with a column for each of two series in each month or year.
type columns struct {
	view
	label  string
	series [2]series
}

type series struct {
	name, fill string
	figures    []*business.Figure
	amount     func(*business.Figure) float64
}

func (v view) answerColumns(b *business.Bids) columns {
	amount := func(f *business.Figure) float64 { return f.Amount }
	return columns{v, "Amounts won and lost over time", [2]series{
		{"Won", "fill-accent", b.WonWhen, amount}, {"Lost", "fill-plain", b.LostWhen, amount},
	}}
}

func (v view) marginColumns(m *business.Margin) columns {
	return columns{v, "Margin quoted and realised over time", [2]series{
		{"Quoted", "fill-band", m.When, func(f *business.Figure) float64 { return f.Quoted }},
		{"Realised", "fill-accent", m.When, func(f *business.Figure) float64 { return f.Realised }},
	}}
}

func (c columns) scale() (scale ui.Scale) {
	for _, s := range c.series {
		for _, f := range s.figures {
			scale.Low, scale.High = min(scale.Low, s.amount(f)), max(scale.High, s.amount(f))
		}
	}
	scale.High = max(scale.High, 1)
	return scale
}

func y(scale ui.Scale, amount float64) float64 { return columnsHeight * (1 - scale.Share(amount)) }

func pixels(value float64) string { return fmt.Sprintf("%.1f", value) }

// across places the steps side by side, each one wide. A few are drawn no wider than six would be.
func (c columns) across() ui.Scale { return ui.Scale{High: float64(max(len(c.series[0].figures), 6))} }

func (c columns) describe(s series, f *business.Figure) string {
	name := words.If(f.Kind == business.Margins, ", "+strings.ToLower(s.name), "")
	return f.Title + name + ": " + c.money(s.amount(f)) + " from " + count(f)
}

// short writes an amount on an axis: "40k".
func short(amount float64) string {
	text := words.Grouped(math.Abs(amount))
	if size := math.Abs(amount); size >= 1e6 {
		text = words.Grouped(size/1e6) + "M"
	} else if size >= 1e3 {
		text = words.Grouped(size/1e3) + "k"
	}
	return words.If(amount < 0, "−", "") + text
}
