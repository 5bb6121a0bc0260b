// Package words writes figures as a lead would, for pages, logs and commands alike.
package words

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"precedent/internal/history"
)

// Round keeps the digits that an estimate can claim: hundredths below 1, tenths below 100, and none above.
func Round(value float64) float64 {
	scale := 1.0
	if size := math.Abs(value); size < 1 {
		scale = 100
	} else if size < 100 {
		scale = 10
	}
	return math.Round(value*scale)/scale + 0 // adding 0 turns −0 into 0
}

// About writes an estimated figure, rounded by Round, with grouped thousands.
func About(value float64) string { return English.float(Round(value)) }

// Hours writes estimated or summed hours: "12.5 h".
func Hours(hours float64) string { return About(hours) + "\u00a0h" }

// HoursRange writes a range of estimated hours: "8 to 12.5 h".
func HoursRange(low, high float64) string { return About(low) + " to " + Hours(high) }

// Exact writes a figure to two decimals at most, as it would be typed.
func Exact(value float64) string {
	return strconv.FormatFloat(math.Round(value*100)/100+0, 'f', -1, 64)
}

// Typed writes hours for an input field: empty if they are unknown.
func Typed(hours history.Hours) string {
	if !hours.Known {
		return ""
	}
	return Exact(hours.Value)
}

// Recorded writes hours that someone typed or booked: "7.25 h", or a dash if they are unknown.
func Recorded(hours history.Hours) string {
	if !hours.Known {
		return "–"
	}
	return Grouped(hours.Value) + "\u00a0h"
}

// Grouped writes a figure to two decimals at most, for reading: "1,288.75".
func Grouped(value float64) string { return English.float(math.Round(value*100)/100 + 0) }

// Signed writes a change in hours: "+7.25 h" or "−3 h".
func Signed(hours float64) string {
	return If(hours < 0, "−", "+") + Recorded(history.HoursOf(math.Abs(hours)))
}

// Percent writes a share, where 1 is the whole: "35%".
func Percent(share float64) string { return English.float(math.Round(share*100)+0) + "%" }

// Chance writes a simulated probability. It never claims certainty, which a simulation cannot give.
func Chance(chance float64) string {
	switch {
	case chance < 0.01:
		return "Under 1%"
	case chance > 0.99:
		return "Over 99%"
	}
	return Percent(chance)
}

// Change writes a ratio as a signed change: 1.2 is "+20%".
func Change(ratio float64) string {
	text := Percent(ratio - 1)
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	if text == "0%" {
		return "±0%"
	}
	return "+" + text
}

// Number writes a whole number: "1,200".
func Number(n int) string { return English.write(strconv.Itoa(n)) }

// Count writes a number of things: "1 job", "1,200 jobs". The noun takes its plural with an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Series lists things as a sentence does: "a, b and c".
func Series(things []string) string { return english.WordSeries(things, "and") }

// FileSize writes the size of a file: "1.2 MB".
func FileSize(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

// SizeLimit writes a limit that is set in powers of two: "2.0 MiB".
func SizeLimit(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

// Day writes a date for reading: "2 Jan 2027", or a dash if it is unknown.
func Day(date history.Date) string {
	if date.IsZero() {
		return "–"
	}
	return date.Time().Format("2 Jan 2006")
}

// DayAndTime writes a moment for reading: "2 Jan 2027, 15:04".
func DayAndTime(at time.Time) string { return at.Format("2 Jan 2006, 15:04") }

// Join puts a middle dot between the parts that are not empty.
func Join(parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, " · ")
}

// Sentences joins the first few of a list of changes, each a sentence, and counts the others.
func Sentences(changes []string) string {
	const most = 8
	if others := len(changes) - most; others > 1 {
		return strings.Join(changes[:most], " ") + " There are " + Number(others) + " more changes."
	}
	return strings.Join(changes, " ")
}

// Quoted puts text in quotation marks, cut to a length that suits a message.
func Quoted(text string) string {
	const longest = 60
	return "“" + Shortened(history.Tidy(text), longest) + "”"
}

// Shortened puts an ellipsis in place of what follows the first characters of a text.
func Shortened(text string, kept int) string {
	if letters := []rune(text); len(letters) > kept {
		return string(letters[:kept]) + "…"
	}
	return text
}

// If chooses between two texts.
func If(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}
