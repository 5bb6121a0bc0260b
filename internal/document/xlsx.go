package document

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/richtext"

	"github.com/xuri/excelize/v2"
)

// The columns of the worksheet that are always there. Those of figures follow.
const (
	positionColumn = 1
	titleColumn    = 2
)

// worksheet writes an offer from top to bottom, and keeps the first error.
type worksheet struct {
	*Content
	file       *excelize.File
	name       string
	line       int
	lastColumn int // where the figures of every table end
	styles     map[look]int
	err        error
}

// look is how a cell is formatted.
type look struct {
	bold, muted, right, ruled bool
	size                      float64
	format                    string // of a number
}

// WriteXLSX returns the offer as a workbook. It holds figures and no formulas, so that it shows
// exactly what the PDF does, and its text cells are never evaluated.
func WriteXLSX(o *Offer) ([]byte, error) {
	w := &worksheet{Content: o.Content(), file: excelize.NewFile(), lastColumn: titleColumn + 1, styles: map[look]int{}}
	defer w.file.Close()
	for _, part := range w.Parts {
		if part.Table != nil {
			w.lastColumn = max(w.lastColumn, titleColumn+len(part.Table.Heads))
		}
	}
	w.start()
	w.opening()
	for i := range w.Parts {
		w.part(&w.Parts[i])
	}
	w.line++
	w.paragraph(o.Sender.Details, look{muted: true})
	file, err := w.file.WriteToBuffer()
	if err = cmp.Or(w.err, err); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

func (w *worksheet) try(err error) { w.err = cmp.Or(w.err, err) }

func (w *worksheet) start() {
	const a4 = 9
	w.name = w.words.kind
	w.try(w.file.SetSheetName(w.file.GetSheetName(0), w.name))
	w.try(w.file.SetDocProps(&excelize.DocProperties{Title: w.Title, Creator: w.Sender.Name}))
	w.try(w.file.SetColWidth(w.name, "A", "A", 7))
	w.try(w.file.SetColWidth(w.name, "B", "B", 68))
	w.try(w.file.SetColWidth(w.name, "C", "E", 16))
	w.try(w.file.SetSheetView(w.name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	w.try(w.file.SetSheetProps(w.name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	w.try(w.file.SetPageLayout(w.name, &excelize.PageLayoutOptions{
		Size: new(a4), FitToWidth: new(1), FitToHeight: new(0),
	}))
}

func (w *worksheet) opening() {
	w.paragraph(w.Sender.Name, look{bold: true, size: 14})
	w.paragraph(w.Sender.Address, look{muted: true})
	w.line++
	w.paragraph(w.Customer, look{bold: true})
	w.paragraph(w.Address, look{})
	w.line++
	for _, fact := range w.Facts {
		w.paragraph(fact.Label+": "+fact.Value, look{muted: true})
	}
	w.line++
	w.paragraph(w.Kind, look{bold: true})
	w.paragraph(w.Title, look{bold: true, size: 16})
}

func (w *worksheet) part(p *Part) {
	w.line++
	w.paragraph(p.Heading, look{bold: true, size: 12})
	w.richText(p.Text, look{})
	for _, choice := range p.Choices {
		w.paragraph(join(" · ", choice.Name, choice.Badge), look{bold: true})
		w.text(w.lastColumn, choice.Total, look{bold: true, right: true})
		w.paragraph(strings.Join(choice.Details, "\n"), look{muted: true})
		w.richText(choice.Text, look{})
	}
	if p.Table != nil {
		w.table(p.Table)
	}
	for _, bar := range p.Bars {
		w.paragraph(bar.Name, look{})
		w.text(w.lastColumn, bar.Period, look{right: true})
	}
	w.paragraph(p.Note, look{muted: true})
}

// paragraph gives each line of a text a row.
func (w *worksheet) paragraph(text string, with look) {
	for line := range strings.Lines(text) {
		w.line++
		w.text(titleColumn, strings.TrimSuffix(line, "\n"), with)
	}
}

// richText gives each line a row too. A cell has no lists, so the markers and indents are text.
func (w *worksheet) richText(text richtext.Text, with look) {
	for _, line := range text {
		w.line++
		if line.Gap {
			w.line++
		}
		if !slices.ContainsFunc(line.Spans, func(span richtext.Span) bool { return span.Bold }) {
			w.text(titleColumn, line.Plain(), with)
			continue
		}
		var runs []excelize.RichTextRun
		for _, span := range slices.Insert(slices.Clone(line.Spans), 0, richtext.Span{Text: line.Lead()}) {
			with.bold = span.Bold
			if span.Text != "" {
				runs = append(runs, excelize.RichTextRun{Text: escaped(span.Text), Font: with.style().Font})
			}
		}
		with.bold = false
		w.try(w.file.SetCellRichText(w.name, w.cell(titleColumn, with), runs))
	}
}

func (w *worksheet) table(t *Table) {
	first := w.lastColumn - len(t.Heads) + 1
	w.line++
	for column := positionColumn; column < first; column++ {
		w.cell(column, look{ruled: true})
	}
	w.text(positionColumn, t.Position, look{bold: true, ruled: true})
	w.text(titleColumn, t.Title, look{bold: true, ruled: true})
	for i, head := range t.Heads {
		w.text(first+i, head, look{bold: true, ruled: true, right: true})
	}
	for _, r := range t.Rows {
		w.row(r, first, look{bold: r.Kind == HeadingRow || r.Kind == SubtotalRow})
	}
	if len(t.Sums) > 0 {
		w.line++
	}
	for i, sum := range t.Sums {
		w.row(sum, first, look{bold: i == len(t.Sums)-1})
	}
}

func (w *worksheet) row(r Row, firstFigure int, with look) {
	w.line++
	w.text(positionColumn, r.Position, with)
	w.text(titleColumn, r.Title, with)
	for i, figure := range r.Figures {
		w.figure(firstFigure+i, figure, with)
	}
	w.paragraph(r.Remark, look{muted: true})
	w.richText(r.Text, look{muted: true})
}
