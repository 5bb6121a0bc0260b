package document

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// maxWeeks is the last week that a timeline can name.
const maxWeeks = 520

// Phase is a part of the work and its time: weeks after the order, counted from 1, or else days.
type Phase struct {
	Name      string       `json:"name"`
	FirstWeek int          `json:"first_week,omitempty"`
	LastWeek  int          `json:"last_week,omitempty"`
	FirstDay  history.Date `json:"first_day,omitzero"`
	LastDay   history.Date `json:"last_day,omitzero"`
}

// Timeline is an offer's phases, all in weeks or all in days.
type Timeline []Phase

// Weeks returns the last week of any phase, or 0 if the timeline is in days.
func (t Timeline) Weeks() (weeks int) {
	for _, phase := range t {
		weeks = max(weeks, phase.LastWeek)
	}
	return weeks
}

// Days returns the first and the last day of any phase, or nothing if the timeline is in weeks.
func (t Timeline) Days() (first, last history.Date) {
	for _, phase := range t {
		first, last = history.Earliest(first, phase.FirstDay), max(last, phase.LastDay)
	}
	return first, last
}

// End returns the last day of the work, if it is ordered on a day.
func (t Timeline) End(ordered history.Date) history.Date {
	if _, last := t.Days(); !last.IsZero() {
		return last
	}
	return ordered + history.Date(7*t.Weeks())
}

// String writes the timeline as ParseTimeline reads it.
func (t Timeline) String() string {
	lines := make([]string, len(t))
	for i, phase := range t {
		switch {
		case phase.FirstWeek != phase.LastWeek:
			lines[i] = fmt.Sprintf("%s: weeks %d-%d", phase.Name, phase.FirstWeek, phase.LastWeek)
		case phase.FirstWeek > 0:
			lines[i] = fmt.Sprintf("%s: week %d", phase.Name, phase.FirstWeek)
		case phase.FirstDay != phase.LastDay:
			lines[i] = fmt.Sprintf("%s: %s to %s", phase.Name, phase.FirstDay, phase.LastDay)
		default:
			lines[i] = fmt.Sprintf("%s: %s", phase.Name, phase.FirstDay)
		}
	}
	return strings.Join(lines, "\n")
}

var (
	typedWeeks = regexp.MustCompile(
		`(?i)^(?:weeks?|wochen?|semaines?)?\s*(\d{1,3})(?:\s*(?:-|–|to|bis|à)\s*(\d{1,3}))?$`)
	betweenDays = regexp.MustCompile(`\s+(?:-|to|bis|au)\s+|\s*–\s*`)
)

// ParseTimeline reads one phase a line: "Design: weeks 1-3", "Design: 2027-02-01 to 2027-02-19" or
// "Launch: 2027-03-31". An empty text has none.
func ParseTimeline(typed string) (Timeline, error) {
	lines, err := typedLines(typed, "phases")
	var timeline Timeline
	for _, line := range lines {
		phase, ok := parsePhase(line)
		if !ok {
			return nil, fault.New(fault.Invalid,
				"%s is no phase. Write “Design: weeks 1-3” or “Design: 2027-02-01 to 2027-02-19”.", words.Quoted(line))
		}
		timeline = append(timeline, phase)
	}
	if first, _ := timeline.Days(); !first.IsZero() && timeline.Weeks() > 0 {
		return nil, fault.New(fault.Invalid, "Give all phases in weeks, or all with their dates.")
	}
	return timeline, err
}

func parsePhase(line string) (phase Phase, ok bool) {
	colon := strings.LastIndex(line, ":")
	if colon < 1 {
		return phase, false
	}
	phase.Name = history.Tidy(line[:colon])
	when := history.Tidy(line[colon+1:])
	if weeks := typedWeeks.FindStringSubmatch(when); weeks != nil {
		// The pattern admits digits alone.
		phase.FirstWeek, _ = strconv.Atoi(weeks[1])
		phase.LastWeek, _ = strconv.Atoi(words.If(weeks[2] == "", weeks[1], weeks[2]))
		return phase, 1 <= phase.FirstWeek && phase.FirstWeek <= phase.LastWeek && phase.LastWeek <= maxWeeks
	}
	days := betweenDays.Split(when, 2)
	var errFirst, errLast error
	phase.FirstDay, errFirst = sheet.ParseDate(days[0], sheet.AnyOrder)
	phase.LastDay, errLast = sheet.ParseDate(days[len(days)-1], sheet.AnyOrder)
	return phase, errFirst == nil && errLast == nil && phase.FirstDay <= phase.LastDay
}
