package sheet

import (
	"encoding/csv"
	"strings"
)

// ParseClipboard reads what was copied from a spreadsheet or a list. Only tabs part its cells, since a comma
// belongs to its title. The sheet may have no rows.
func ParseClipboard(text string) (*Sheet, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	// A spreadsheet quotes a cell that holds a line break. Any other quotation mark is part of a title.
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = '\t', -1
	records, err := reader.ReadAll()
	if err != nil {
		for line := range strings.Lines(text) {
			records = append(records, strings.Split(line, "\t"))
		}
	}
	sheet, limits := &Sheet{Separator: '\t'}, budget{}
	for _, cells := range records {
		if err := limits.add(sheet, len(sheet.Rows)+1, cells); err != nil {
			return nil, err
		}
	}
	return sheet, nil
}
