package document

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// Comparison is what differs between two versions of an offer, their dates apart.
type Comparison struct {
	Before, After *Offer
	Lines         []LineChange
	Reordered     bool
	Details       []Difference
}

// Difference is one value before and after.
type Difference struct{ Label, Before, After string }

// LineChange is a line that was added, removed or changed.
type LineChange struct {
	Before, After *price.Line // nil for the version that lacks it
	Differences   []Difference
}

// Line returns the line in the later version that has it.
func (c LineChange) Line() *price.Line {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

// Effect returns what the change does to the subtotal.
func (c LineChange) Effect() decimal.Decimal {
	counted := func(line *price.Line) decimal.Decimal {
		if line == nil || !line.Counted() {
			return decimal.Zero
		}
		return line.Amount
	}
	return counted(c.After).Sub(counted(c.Before))
}

// Compare matches lines by their jobs, so that a renamed job is a change and not a new line.
func Compare(before, after *Offer) Comparison {
	comparison := Comparison{Before: before, After: after, Details: differences(details(before), details(after))}
	comparison.Details = append(comparison.Details, differences(variantDetails(before), variantDetails(after))...)
	old, positions := before.Quote.Lines, map[offer.JobID]int{}
	for i := range old {
		positions[old[i].Job] = i
	}
	var kept []int
	for i := range after.Quote.Lines {
		change := LineChange{After: &after.Quote.Lines[i]}
		if position, found := positions[change.After.Job]; found {
			delete(positions, change.After.Job)
			kept = append(kept, position)
			change.Before = &old[position]
			change.Differences = differences(lineDetails(change.Before, before), lineDetails(change.After, after))
			if len(change.Differences) == 0 &&
				(change.After.Kind == offer.Section || change.After.Amount.Equal(change.Before.Amount)) {
				continue
			}
		}
		comparison.Lines = append(comparison.Lines, change)
	}
	for i := range old {
		if _, removed := positions[old[i].Job]; removed {
			comparison.Lines = append(comparison.Lines, LineChange{Before: &old[i]})
		}
	}
	comparison.Reordered = !slices.IsSorted(kept)
	return comparison
}

func differences(before, after []Fact) (found []Difference) {
	for i, fact := range before {
		if fact.Value != after[i].Value {
			found = append(found, Difference{fact.Label, fact.Value, after[i].Value})
		}
	}
	return found
}

func details(o *Offer) []Fact {
	q := o.Quote
	return []Fact{
		{"Title", o.Title}, {"Customer", o.Customer}, {"Contact", o.Contact}, {"Address", o.Address}, {"Lead", o.Lead},
		{"Language", o.Language.Name()}, {"Valid for", words.Count(int(o.ValidUntil-o.Date), "day")},
		{"Hours and rates", words.If(o.HideHours, "Hidden", "Shown")},
		{"Reserve", q.Reserve.Hours.String() + " h, " +
			words.If(q.Reserve.Spread, "spread over the jobs", "as a line")},
		{"Discount", price.TypedDiscount(q.Granted)}, {"Currency", string(q.Terms.Currency)},
		{"VAT", q.Terms.VAT.String() + "%"},
		{"Salutation", o.Salutation}, {"Introduction", o.Introduction}, {"Task", o.Task},
		{"Timeline", o.Timeline.String()}, {"Deadline", words.Day(o.Deadline)}, {"Payment", TypedPayment(o.Payment)},
		{"Assumptions", o.Assumptions}, {"Not included", o.NotIncluded}, {"Terms", o.Terms},
		{"Letterhead", join("\n", o.Sender.Name, o.Sender.Address, o.Sender.Details)},
	}
}

func variantDetails(o *Offer) []Fact {
	facts := make([]Fact, offer.MaxVariants)
	for i := range facts {
		facts[i].Label = "Variant"
		if variant := o.Quote.Variant(offer.VariantID(i + 1)); variant != nil {
			facts[i].Value = describeVariant(*variant)
		}
	}
	return facts
}

func lineDetails(line *price.Line, o *Offer) []Fact {
	hours, rate := "", ""
	if line.ByTheHour() {
		hours, rate = line.Hours.String(), o.Quote.Terms.Currency.Figure(line.Rate)
	}
	return []Fact{
		{"Title", line.Title}, {"Text", line.Text}, {"Charged", charged[line.Kind]}, {"Hours", hours}, {"Rate", rate},
		{"Quantity", o.Quantities[line.Job]},
		{"Optional", words.If(line.Optional, "yes", "no")}, {"Due", cmp.Or(string(line.Period), "once")},
	}
}

var charged = map[offer.Kind]string{
	offer.Hourly: "by the hour", offer.Percentage: "by the hour", offer.FixedPrice: "at a fixed price",
	offer.ThirdParty: "for a third party",
}
