package price

import (
	"slices"

	"precedent/internal/offer"
)

// Variant is one of the versions of an offer that the customer chooses from.
type Variant struct {
	ID          offer.VariantID `json:"id"`
	Name        string          `json:"name"`
	Recommended bool            `json:"recommended,omitempty"`
	// Quote has the variant's own lines, reserve and totals. It lacks the lines that the variant leaves out, and has
	// as options those that can still be ordered with it.
	Quote *Quote `json:"quote"`
}

// AddVariant adds the quote of o.As(id) to o's own, and keeps the variants in the order of their prices.
func (q *Quote) AddVariant(o *offer.Offer, id offer.VariantID, quote *Quote) {
	for i := range quote.Lines {
		job, err := o.Job(quote.Lines[i].Job)
		quote.Lines[i].Reduced = err == nil && job.ReducedIn(id)
	}
	q.Variants = append(q.Variants, Variant{id, o.Variants.Name(id), id == o.Variants.Recommended, quote})
	slices.SortStableFunc(q.Variants, func(a, b Variant) int { return a.Quote.Net.Cmp(b.Quote.Net) })
}

// Variant returns the variant with an ID, or nil.
func (q *Quote) Variant(id offer.VariantID) *Variant {
	if i := slices.IndexFunc(q.Variants, func(v Variant) bool { return v.ID == id }); i >= 0 {
		return &q.Variants[i]
	}
	return nil
}

// Line returns the line of a job, or nil.
func (q *Quote) Line(job offer.JobID) *Line {
	for i := range q.Lines {
		if q.Lines[i].Job == job {
			return &q.Lines[i]
		}
	}
	return nil
}

// Row is one line of an offer across its variants.
type Row struct {
	*Line // as the recommended variant has it
	// In has the line in each of Quote.Variants: nil where it is left out, and Optional where it costs extra.
	In []*Line
}

// SideBySide returns each of the quote's lines as its variants have it.
func (q *Quote) SideBySide() []Row {
	rows := make([]Row, len(q.Lines))
	for i := range q.Lines {
		rows[i].Line = &q.Lines[i]
		for _, variant := range q.Variants {
			rows[i].In = append(rows[i].In, variant.Quote.Line(q.Lines[i].Job))
		}
	}
	return rows
}

// Alike reports whether two quotes of one offer include the same lines, with the same hours.
func (q *Quote) Alike(other *Quote) bool {
	return slices.EqualFunc(q.included(), other.included(), func(a, b Line) bool {
		return a.Job == b.Job && a.Planned.Equal(b.Planned)
	})
}

func (q *Quote) included() []Line {
	return slices.DeleteFunc(slices.Clone(q.Lines), func(line Line) bool { return !line.Included() })
}
