package offers

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

var (
	pastedFigure  = regexp.MustCompile(`^[.,]?\d`)
	pastedSpatial = regexp.MustCompile(`^[23]D\b`) // a kind of work, not a number of days
	pastedPlace   = regexp.MustCompile(`^\d+(\.\d+)*\.?$`)
	pastedBullet  = regexp.MustCompile(`^([-–•*]|\d+[.)])\s+`)
	pastedHeading = regexp.MustCompile(`(?i)\b(h|hrs|hours|effort|estimate|std|stunden|aufwand|heures)\b`)
	pastedSum     = regexp.MustCompile(`(?i)^(total|sum|summe|gesamt|somme):?$`)

	errPastedColumns = fault.New(fault.Invalid,
		"Nothing was added. Copy only the titles, and at most one column of types and one of hours.")
)

// PastedLines reads a list, or rows copied from a spreadsheet: a title, then a type or hours or both.
// Numbering, a row of headings and a closing sum are left out.
func PastedLines(text string) ([]NewLine, error) {
	rows, err := pastedRows(text)
	if err != nil {
		return nil, err
	}
	titles, types, hours, err := pastedColumns(rows)
	if err != nil {
		return nil, err
	}
	var lines []NewLine
	for i, row := range rows {
		line := NewLine{
			Title: pastedBullet.ReplaceAllString(cellAt(row, titles), ""),
			Type:  cellAt(row, types), Hours: cellAt(row, hours),
		}
		heading := i == 0 && !isFigure(line.Hours) && pastedHeading.MatchString(line.Hours)
		sum := i > 0 && i == len(rows)-1 && slices.ContainsFunc(row, pastedSum.MatchString)
		if !heading && !sum {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func pastedRows(text string) ([][]string, error) {
	// A spreadsheet quotes a cell that holds a line break. Any other quotation mark is part of a title.
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = '\t', -1
	rows, err := reader.ReadAll()
	if err != nil {
		for line := range strings.Lines(text) {
			rows = append(rows, strings.Split(line, "\t"))
		}
	}
	for i, row := range rows {
		for j := range row {
			row[j] = history.Tidy(row[j])
		}
		const widest = 50
		if slices.ContainsFunc(row[min(len(row), widest):], func(cell string) bool { return cell != "" }) {
			return nil, errPastedColumns
		}
		rows[i] = row[:min(len(row), widest)]
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" })
	if len(rows) > offer.MaxJobs+2 {
		return nil, errTooManyLines
	}
	// In a list typed by hand, some rows leave the type out.
	hasType := func(row []string) bool { return len(row) == 3 && isFigure(row[2]) && !isFigure(row[1]) }
	if slices.ContainsFunc(rows, hasType) {
		for i, row := range rows {
			if len(row) == 2 && isFigure(row[1]) {
				rows[i] = []string{row[0], "", row[1]}
			}
		}
	}
	return rows, nil
}

// pastedColumns tells the columns apart by what most of their cells hold. One that is not there is -1.
func pastedColumns(rows [][]string) (titles, types, hours int, err error) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	var texts, figures []int
	for column := range width {
		filled := countCells(rows, column, func(cell string) bool { return cell != "" })
		numbering := column < width-1 && 2*countCells(rows, column, pastedPlace.MatchString) >= filled
		switch {
		case filled == 0:
		case len(texts) == 0 && numbering:
		case len(texts) > 0 && 2*countCells(rows, column, isFigure) >= filled:
			figures = append(figures, column)
		default:
			texts = append(texts, column)
		}
	}
	if len(figures) == 0 && len(texts) == 3 {
		texts, figures = texts[:2], texts[2:]
	}
	// Of hours, a rate and an amount, any could be the hours.
	if len(texts) > 2 || len(figures) > 1 {
		return 0, 0, 0, errPastedColumns
	}
	texts, figures = append(texts, -1, -1), append(figures, -1)
	return texts[0], texts[1], figures[0], nil
}

func isFigure(cell string) bool {
	return pastedFigure.MatchString(cell) && !pastedSpatial.MatchString(cell)
}

func countCells(rows [][]string, column int, holds func(string) bool) (count int) {
	for _, row := range rows {
		if holds(cellAt(row, column)) {
			count++
		}
	}
	return count
}

func cellAt(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}
