package offers

import (
	"cmp"
	"context"
	"strings"

	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// PastedLines reads a list, or rows copied from a spreadsheet, in the firm's working days if need be.
func (s *Offers) PastedLines(ctx context.Context, text string) ([]NewLine, error) {
	const mostRows = 100 * offer.MaxJobs // with empty ones, and the line breaks within cells
	if strings.Count(text, "\n") > mostRows {
		return nil, errTooManyLines
	}
	week, err := s.sources.Workweek(ctx)
	if err != nil {
		return nil, err
	}
	pasted, err := importer.ReadPaste(text, week)
	lines := make([]NewLine, len(pasted))
	for i, line := range pasted {
		lines[i] = NewLine{Title: line.Title, Type: line.Type, Hours: cmp.Or(line.Percentage, words.Typed(line.Hours))}
		if line.Section {
			lines[i].Kind = offer.Section
		}
	}
	return lines, err
}
