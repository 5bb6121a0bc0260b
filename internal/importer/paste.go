package importer

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// The limits on a paste. Rows leave room for totals among the most jobs that an offer can have.
const mostPastedRows, mostPastedColumns = 1000, 50

var (
	bullet = regexp.MustCompile(`^([-–•*]|\d+[.)])\s+`)
	// listedHours is a line without cells that ends in hours: "Workshop: 4h", "Workshop 4h" or "Workshop (4h)".
	// Minutes need a separator, and "3D" and "12pt" are no days without one, since titles end like that too.
	listedHours = regexp.MustCompile(`(?im)^([^\t\n]*?[^\s])(?:` +
		`(?: *[:=] +| +[-–] +)(\d[\d.,:]* ?(?:d|pt|min))|` +
		`(?: *[:=] +| +[-–] +| +\(?)(\d[\d.,:]* ?` +
		`(?:h(?: ?\d\d ?m(?:in)?)?|hrs?|hours?|std|stunden|days?|tage?|(?-i:d|PT)))` +
		`)\.?\)? *(\r?)$`)
	// pricePart is a percentage of a price, which an offer's sheet may list below its jobs.
	pricePart = regexp.MustCompile(`(?i)^(vat|tax|mwst|ust|tva|discount|rabatt|skonto|remise)\b`)
)

// PastedLine is a job, or the heading of a section, among rows that were pasted into an offer.
type PastedLine struct {
	Title, Type string
	Hours       history.Hours
	Percentage  string // as it was written, where it stands in place of hours
	Section     bool
}

// ReadPaste reads a list, or rows copied from a spreadsheet, as it would a firm's own sheet. Unlike a file, a paste
// may lack a header, and may have jobs without hours. Its errors are written for the person who pasted.
func ReadPaste(text string, week sheet.Workweek) ([]PastedLine, error) {
	s, err := pastedSheet(text)
	if err != nil || !withinPasteLimits(s) {
		return nil, refusePaste("Paste at most %d rows and %d columns at a time.", mostPastedRows, mostPastedColumns)
	}
	if len(s.Rows) == 0 {
		return nil, errNoPastedJobs
	}
	layout, err := findPasteLayout(s)
	if err != nil {
		return nil, err
	}
	t := newTable(s, layout.Layout, Options{}, week)
	t.offers = true
	t.open() // cannot fail: the layout has titles and no rivals
	if !layout.headed && !t.hintsAtDays(t.estimated) {
		t.estimated.Unit = sheet.Hours // as when they are typed, however large they are
	}
	return t.pastedLines()
}

// pastedSheet parts cells by commas or semicolons only under a header, since titles have these signs too.
func pastedSheet(text string) (*sheet.Sheet, error) {
	if !strings.Contains(text, "\t") {
		sheets, err := sheet.Parse([]byte(text))
		if err == nil && withinPasteLimits(&sheets[0]) && findPasteHeader(&sheets[0]) != nil {
			return &sheets[0], nil
		}
	}
	return sheet.ParseClipboard(listedHours.ReplaceAllString(text, "$1\t$2$3$4"))
}

func withinPasteLimits(s *sheet.Sheet) bool {
	return len(s.Rows) <= mostPastedRows &&
		!slices.ContainsFunc(s.Rows, func(row sheet.Row) bool { return row.Len() > mostPastedColumns })
}

var errNoPastedJobs = refusePaste("The rows hold no jobs, only headings or totals.")

func refusePaste(format string, args ...any) error {
	return fault.New(fault.Invalid, "Nothing was added. "+format, args...)
}

func (t *table) pastedLines() ([]PastedLine, error) {
	var lines []PastedLine
	tally, err := t.tally(context.Background()) // a paste is short
	if err != nil {
		return nil, err
	}
	for i, row := range t.rows {
		line := PastedLine{Title: pastedText(t.raw(row, Job)), Type: pastedText(t.raw(row, Type))}
		hours, err := t.estimated.read(row)
		passed, isPassed := tally.passed[i]
		switch cell, sum := t.estimated.cell(row), tally.sums[i]; {
		case isPassed && !passed.heads:
			continue
		case isPassed:
			title := cmp.Or(line.Title, line.Type, pastedText(row.Cell(firstFilled(row))))
			line = PastedLine{Title: title, Section: true}
		case sum.Verdict == sheet.Doubtful &&
			(sum.Parts > 2 || line.Title != "" && tally.label(line.Title).sign >= sheet.Section):
			// A paste cannot be asked about, and is in plain sight, so one plain row may equal two others.
			return nil, refusePaste("Row %d, %s, looks like a sum of the rows next to it, so it may be their total. "+
				"Leave it out, and add it by itself if it is a job.", row.Line, words.Quoted(line.Title))
		case t.sheet.Separator != '\t' && row.Len() > t.sheet.Rows[t.headerRow].Width:
			return nil, refusePaste("Row %d has more cells than there are headings. "+
				"Put quotation marks around a value that has a %s in it.", row.Line,
				words.Quoted(string(t.sheet.Separator)))
		case line.Title == "" && sheet.Missing(cell):
			if line.Type == "" {
				continue
			}
			line = PastedLine{Title: line.Type, Section: true} // a phase, on a row of its own
		case line.Title == "":
			return nil, refusePaste("Row %d has %s but no title, and is not the sum of the rows above it.",
				row.Line, words.Quoted(cell))
		case strings.HasSuffix(cell, "%") && pricePart.MatchString(line.Title):
			return nil,
				refusePaste("Row %d, %s, is part of the price and no job. Leave it out, and set it under Price.",
					row.Line, words.Quoted(line.Title))
		case strings.HasSuffix(cell, "%"):
			line.Percentage = cell
		case err != nil:
			return nil, refusePaste("Row %d, %s: %s %s", row.Line, words.Quoted(line.Title), words.Quoted(cell),
				whyNoHours(err))
		default:
			line.Hours = hours
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return nil, errNoPastedJobs
	}
	return lines, nil
}

func pastedText(cell string) string {
	return bullet.ReplaceAllString(history.Tidy(sheet.Unguard(cell)), "")
}

// whyNoHours ends a sentence about a cell.
func whyNoHours(err error) string {
	switch {
	case errors.Is(err, sheet.ErrAmbiguous):
		return "can be read in two ways. Write thousands without a separator, or one decimal more or fewer."
	case errors.Is(err, sheet.ErrNoUnit):
		return "could be hours or another unit. Head its column “Hours” or “Days”."
	case errors.Is(err, errNoTime):
		return "is not in a unit of time."
	case errors.Is(err, errTooMany):
		return "is more hours than any job takes."
	}
	return "cannot be read as hours. Write them as 1.5, 1,5, 1:30, 90m or 2d."
}
