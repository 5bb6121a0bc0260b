package document

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// escapeLike is text that a spreadsheet would read as the code of a character. Excelize leaves it as it is.
var escapeLike = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func escaped(text string) string { return escapeLike.ReplaceAllString(text, "_x005F$0") }

func (w *worksheet) text(column int, text string, with look) {
	if text != "" {
		w.try(w.file.SetCellStr(w.name, w.cell(column, with), escaped(text)))
	}
}

func (w *worksheet) figure(column int, figure Figure, with look) {
	with.right = true
	if !figure.number.Valid {
		w.text(column, figure.Text, with)
		return
	}
	with.format = strings.TrimSuffix("#,##0."+strings.Repeat("0", int(figure.places)), ".")
	w.try(w.file.SetCellDefault(w.name, w.cell(column, with), figure.number.Decimal.String()))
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
