package offers

import (
	"cmp"
	"context"

	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// PastedLines reads a list, or rows copied from a spreadsheet, in the firm's working days if need be.
func (s *Offers) PastedLines(ctx context.Context, text string) ([]NewLine, error) {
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
