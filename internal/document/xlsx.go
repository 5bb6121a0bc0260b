package document

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"
)

// The columns of the worksheet that are always there. Hours and rates follow unless they are hidden, and then amounts.
const (
	positionColumn = 1
	titleColumn    = 2
)

// worksheet writes an offer from top to bottom, and keeps the first error.
type worksheet struct {
	*content
	file         *excelize.File
	name         string
	line         int
	amountColumn int
	styles       map[look]int
	err          error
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
	w := &worksheet{content: contentOf(o), file: excelize.NewFile(), amountColumn: titleColumn + 3, styles: map[look]int{}}
	defer w.file.Close()
	if o.HideHours {
		w.amountColumn = titleColumn + 1
	}
	w.start()
	w.opening()
	w.table(w.rows)
	w.line++
	sums := w.sums()
	for i, sum := range sums {
		with := look{bold: i == len(sums)-1}
		w.paragraph(sum.label, with)
		w.figure(w.amountColumn, decimal.NewNullDecimal(sum.amount), o.Quote.Terms.Currency.Places(), with)
	}
	if len(w.options) > 0 {
		w.passage(w.words.options, w.optionsText())
		w.table(w.options)
	}
	if o.Terms != "" {
		w.passage(w.words.terms, o.Terms)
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
	w.name = w.words.offer
	w.try(w.file.SetSheetName(w.file.GetSheetName(0), w.name))
	w.try(w.file.SetDocProps(&excelize.DocProperties{Title: w.Title, Creator: w.Sender.Name}))
	w.try(w.file.SetColWidth(w.name, "A", "A", 7))
	w.try(w.file.SetColWidth(w.name, "B", "B", 68))
	w.try(w.file.SetColWidth(w.name, "C", "E", 16))
	w.try(w.file.SetSheetView(w.name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	w.try(w.file.SetSheetProps(w.name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	w.try(w.file.SetPageLayout(w.name, &excelize.PageLayoutOptions{Size: new(a4), FitToWidth: new(1), FitToHeight: new(0)}))
}

func (w *worksheet) opening() {
	w.paragraph(w.Sender.Name, look{bold: true, size: 14})
	w.paragraph(w.Sender.Address, look{muted: true})
	w.line++
	w.paragraph(w.Customer, look{bold: true})
	w.paragraph(join("\n", w.Contact, w.Address), look{})
	w.line++
	for _, fact := range w.facts() {
		w.paragraph(fact.label+": "+fact.value, look{muted: true})
	}
	w.line++
	w.paragraph(w.kind(), look{bold: true})
	w.paragraph(w.Title, look{bold: true, size: 16})
	w.paragraph(w.Introduction, look{})
}

func (w *worksheet) passage(heading, text string) {
	w.line++
	w.paragraph(heading, look{bold: true, size: 12})
	w.paragraph(text, look{})
}

// paragraph gives each line of a text a row.
func (w *worksheet) paragraph(text string, with look) {
	for line := range strings.Lines(text) {
		w.line++
		w.text(titleColumn, strings.TrimSuffix(line, "\n"), with)
	}
}

func (w *worksheet) table(rows []row) {
	heads := []string{w.words.position, w.words.service, w.words.hours, w.words.rate}[:w.amountColumn-1]
	w.line += 2
	for i, head := range append(heads, w.amountHead()) {
		w.text(i+1, head, look{bold: true, ruled: true, right: i+1 > titleColumn})
	}
	places := w.Quote.Terms.Currency.Places()
	for _, r := range rows {
		with := look{bold: r.kind == headingRow || r.kind == subtotalRow}
		w.line++
		w.text(positionColumn, r.position, with)
		w.text(titleColumn, r.title, with)
		w.figure(titleColumn+1, r.hours, 2, with)
		w.figure(titleColumn+2, r.rate, places, with)
		w.figure(w.amountColumn, r.amount, places, with)
		if text := join("\n", r.remark, r.text); text != "" {
			w.line++
			w.text(titleColumn, text, look{muted: true})
		}
	}
}

// escapeLike is text that a spreadsheet would read as the code of a character. Excelize leaves it as it is.
var escapeLike = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (w *worksheet) text(column int, text string, with look) {
	if text != "" {
		w.try(w.file.SetCellStr(w.name, w.cell(column, with), escapeLike.ReplaceAllString(text, "_x005F$0")))
	}
}

func (w *worksheet) figure(column int, figure decimal.NullDecimal, places int32, with look) {
	if figure.Valid {
		with.right, with.format = true, strings.TrimSuffix("#,##0."+strings.Repeat("0", int(places)), ".")
		w.try(w.file.SetCellDefault(w.name, w.cell(column, with), figure.Decimal.String()))
	}
}

// cell formats a cell of the present row, and returns its name.
func (w *worksheet) cell(column int, with look) string {
	name, err := excelize.CoordinatesToCellName(column, w.line)
	w.try(err)
	id, known := w.styles[with]
	if !known {
		id, err = w.file.NewStyle(with.style())
		w.try(err)
		w.styles[with] = id
	}
	w.try(w.file.SetCellStyle(w.name, name, name, id))
	return name
}

func (l look) style() *excelize.Style {
	style := &excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Bold: l.bold, Size: cmp.Or(l.size, 11)},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "top", WrapText: l.format == ""},
	}
	if l.muted {
		style.Font.Color = "606765"
	}
	if l.right {
		style.Alignment.Horizontal = "right"
	}
	if l.ruled {
		style.Border = []excelize.Border{{Type: "bottom", Color: "1B2120", Style: 1}}
	}
	if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	return style
}
