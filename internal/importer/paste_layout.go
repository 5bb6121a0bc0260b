package importer

import (
	"slices"

	"precedent/internal/sheet"
	"precedent/internal/words"
)

// pasteLayout finds the titles, types and hours of a paste: by its headings, and else by what the columns hold.
type pasteLayout struct {
	*Layout
	headed  bool
	heading sheet.Row
}

const addHeadings = "Copy the rows with headings, such as Job, Type and Hours."

// findPasteLayout gives a sheet without a header an empty one, since a table's rows are those below it.
func findPasteLayout(s *sheet.Sheet) (*pasteLayout, error) {
	alignHours(s.Rows)
	p := findPasteHeader(s)
	if p == nil {
		s.Rows = slices.Insert(s.Rows, 0, sheet.Row{}.With(""))
		p = newPasteLayout(s, 0, false)
	}
	if p.all(func(column int) bool { return len(p.values(column)) > 0 }) == nil {
		return nil, errNoPastedJobs
	}
	if err := p.findTitles(); err != nil {
		return nil, err
	}
	if err := p.findHours(); err != nil {
		return nil, err
	}
	if err := p.findTypes(); err != nil {
		return nil, err
	}
	p.Columns = map[Role][]int{Job: p.Columns[Job], Type: p.Columns[Type], Estimated: p.Columns[Estimated]}
	clear(p.rivals)
	return p, nil
}

// alignHours mends a list typed by hand, in which some rows leave the type out.
func alignHours(rows []sheet.Row) {
	hasType := func(row sheet.Row) bool {
		return row.Width == 3 && sheet.IsFigure(row.Cell(2)) && !sheet.IsFigure(row.Cell(1))
	}
	if !slices.ContainsFunc(rows, hasType) {
		return
	}
	for i, row := range rows {
		if row.Width == 2 && sheet.IsFigure(row.Cell(1)) {
			rows[i] = row.With(row.Cell(0), "", row.Cell(1))
		}
	}
}

func newPasteLayout(s *sheet.Sheet, headerRow int, headed bool) *pasteLayout {
	p := &pasteLayout{headed: headed, heading: s.Rows[headerRow]}
	widest := slices.MaxFunc(s.Rows[headerRow:], func(a, b sheet.Row) int { return a.Len() - b.Len() })
	header := make([]string, widest.Len())
	copy(header, p.heading.Cells())
	isUnit := func(cell string) bool { return sheet.UnitIn(cell) != sheet.NoUnit }
	for column := range header {
		if !headed && sheet.ColumnOf(s.Rows, column).Mostly(isUnit) {
			header[column] = "Unit"
		}
	}
	p.Layout = newLayout(s, headerRow, header, formatNamed(otherFormat), Options{})
	delete(p.Columns, Estimated) // findHours weighs all columns that speak of hours against each other
	delete(p.Columns, Actual)
	return p
}

func (p *pasteLayout) findTitles() error {
	switch texts := p.spareTexts(); {
	case p.keepsTitles(texts, JobRows):
	case len(texts) > 0:
		p.Columns[Job] = texts[:1]
	case p.has(Type) || p.has(Project):
		p.Columns[Job], p.Columns[Type] = slices.Concat(p.Columns[Type], p.Columns[Project])[:1], nil
	default:
		return refusePaste("No column holds the titles of jobs. Paste a column of hours into the first job's hours.")
	}
	return nil
}

func (p *pasteLayout) findHours() error {
	columns := p.headedAsHours()
	if len(columns) == 0 {
		return p.findUnheadedHours()
	}
	if p.claimHours(Estimated, columns); !p.has(Estimated) {
		return refusePaste("The hours could be in %s or in %s. Copy only one of these columns.",
			words.Quoted(p.Header[columns[0]]), words.Quoted(p.Header[columns[1]]))
	}
	return nil
}

func (p *pasteLayout) findUnheadedHours() error {
	figures := slices.DeleteFunc(p.spare(sheet.IsFigure), func(column int) bool {
		return p.Format.NotHours.MatchString(p.labels[column])
	})
	if len(figures) > 0 && figures[0] < p.first(Job) {
		switch leading := p.values(figures[0]); {
		case leading.CountsFromOne(), leading.Counts() && (p.headed || len(figures) > 1):
			figures = figures[1:]
		case leading.Counts():
			return refusePaste("The figures before the titles could be numbering or hours. " + addHeadings)
		}
	}
	switch {
	case len(figures) == 0:
	case p.heading.Cell(figures[0]) != "":
		return refusePaste("The column %s may not hold hours. Head it “Hours” or “Days”, or leave it out.",
			words.Quoted(p.Header[figures[0]]))
	case len(figures) > 1:
		return refusePaste("There are %d columns of figures, and any could be the hours. "+addHeadings, len(figures))
	default:
		p.Columns[Estimated] = figures
	}
	return nil
}

func (p *pasteLayout) findTypes() error {
	texts := slices.DeleteFunc(p.spare(sheet.IsTitle), func(column int) bool {
		return p.values(column).Mostly(sheet.IsFigure) || slices.Contains(p.Format.Columns[Job], p.labels[column])
	})
	switch {
	case p.has(Type) || len(texts) == 0 || p.headed && len(texts) > 1:
	case len(texts) > 1:
		return refusePaste("There are %d columns of text, and any could be the titles. "+addHeadings, len(texts)+1)
	case p.values(texts[0]).Distinct() <= p.values(p.first(Job)).Distinct():
		p.Columns[Type] = texts
	case !slices.Contains(p.Format.Columns[Job], p.labels[p.first(Job)]):
		return refusePaste("The first column of text repeats itself, so it may hold phases. " + addHeadings)
	}
	return nil
}
