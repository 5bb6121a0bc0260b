package offer

import (
	"math"

	"precedent/internal/history"
)

// RoundHours rounds to hundredths, as hours are shown and priced.
func RoundHours(hours float64) float64 { return math.Round(hours*100) / 100 }

// PlannedHours returns the planned hours of each line, with percentage jobs worked out.
// They are unknown for sections, third-party lines and jobs that have no figure yet.
func (o *Offer) PlannedHours() []history.Hours {
	hours := make([]history.Hours, len(o.Jobs))
	for i := range o.Jobs {
		switch job := &o.Jobs[i]; {
		case job.Estimable():
			hours[i] = job.Planned()
		case job.Kind == Percentage:
			base := 0.0
			for _, j := range o.Base(i) {
				base += o.Jobs[j].Planned().Value
			}
			hours[i] = history.HoursOf(RoundHours(base * job.Percent / 100))
		}
	}
	return hours
}

// OwnHours returns the lead's own hours for each line. A percentage is the lead's own figure too,
// so such a job has that share of its base's own hours, unless part of the base is planned without them.
func (o *Offer) OwnHours() []history.Hours {
	hours := make([]history.Hours, len(o.Jobs))
	for i := range o.Jobs {
		switch job := &o.Jobs[i]; {
		case job.Estimable():
			hours[i] = job.Own
		case job.Kind == Percentage:
			base, complete := 0.0, true
			for _, j := range o.Base(i) {
				base += o.Jobs[j].Own.Value
				complete = complete && (o.Jobs[j].Own.Known || !o.Jobs[j].Settled.Known)
			}
			if complete && base > 0 {
				hours[i] = history.HoursOf(RoundHours(base * job.Percent / 100))
			}
		}
	}
	return hours
}

// PlannedTotal sums the planned hours of the lines that count, without the reserve.
func (o *Offer) PlannedTotal() float64 { return RoundHours(o.total(o.PlannedHours()).Value) }

// OwnTotal sums the lead's own hours over the lines that count. It is unknown if they gave none.
func (o *Offer) OwnTotal() history.Hours { return o.total(o.OwnHours()) }

func (o *Offer) total(lines []history.Hours) (total history.Hours) {
	for i, hours := range lines {
		if o.Jobs[i].Counted() {
			total = total.Plus(hours)
		}
	}
	return total
}

// Base returns the indexes of the jobs that the percentage job at index i is a share of: the
// work in the whole offer or, if the lead says so, in its own section. Options are no part of it even
// once they are ordered, because the job was priced without them.
func (o *Offer) Base(i int) []int {
	if o.Jobs[i].OfSection {
		return o.firmWork(o.SectionBounds(i))
	}
	return o.firmWork(0, len(o.Jobs))
}

// SectionBounds returns the half-open range of lines in the section of line i, heading included.
func (o *Offer) SectionBounds(i int) (start, end int) {
	start, end = i, i+1
	for start > 0 && o.Jobs[start].Kind != Section {
		start--
	}
	for end < len(o.Jobs) && o.Jobs[end].Kind != Section {
		end++
	}
	return start, end
}

func (o *Offer) firmWork(start, end int) []int {
	var indexes []int
	for i := start; i < end; i++ {
		if o.Jobs[i].Estimable() && !o.Jobs[i].Optional && !o.Jobs[i].Recurring() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
