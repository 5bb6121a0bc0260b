package estimate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/outlier"
	"precedent/internal/words"
)

// Caution names the rows that distort what is learned from a table and, if byAnalogy is set,
// says so if analogy does not suit it even without them. It is "" if all is well.
func Caution(ctx context.Context, past *table.Table, byAnalogy bool) (string, error) {
	outliers, err := outlier.Find(ctx, past)
	if err != nil {
		return "", err
	}
	var cautions []string
	if far := outliers.Far(); len(far) > 0 {
		cautions = append(cautions, fmt.Sprintf("%s of %s looks wrong%s, and still counts. The check says why.",
			far[0].Column, past.Label(far[0].Row), andOthers(len(far)-1)))
	}
	sums := past.Where(func(row table.Row) bool { return slices.Contains(past.PossibleSums, row.ID) })
	if len(sums.Rows) > 0 {
		cautions = append(cautions, fmt.Sprintf("%s may be a total%s, and counts as a project.",
			past.Label(sums.Rows[0]), andOthers(len(sums.Rows)-1)))
	}
	if byAnalogy {
		suits, err := analogyx.Suits(ctx, past)
		if sound := outlier.Without(past, outliers.Far()); !suits && err == nil && len(sound.Rows) < len(past.Rows) {
			suits, err = analogyx.Suits(ctx, sound)
		}
		if err != nil {
			return "", err
		}
		if !suits {
			cautions = append(cautions, analogyx.Unsuitable)
		}
	}
	return strings.Join(cautions, " "), nil
}

func andOthers(n int) string { return words.If(n > 0, " (like "+words.Count(n, "other")+")", "") }
