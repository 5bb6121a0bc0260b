package sales

import (
	"fmt"
	"slices"

	"precedent/internal/document"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// Obstacle is a reason why an offer cannot be sent yet.
type Obstacle struct {
	Text  string
	Place Place
}

// Place is where an obstacle is removed.
type Place int

// The places.
const (
	AmongJobs Place = iota
	AmongPrices
	AmongRates
	AmongFirmSettings
	InTheLetter
	AmongLeftovers
	AmongVariants
)

// priceObstacles makes sure that nothing is offered for nothing by accident, options included.
func priceObstacles(q *price.Quote) []Obstacle {
	var obstacles []Obstacle
	for _, lack := range []struct {
		what  price.Lack
		text  string
		place Place
	}{
		{price.NoRate, "There is no hourly rate for %s.", AmongRates},
		{price.NoHours, "There are no planned hours for %s.", AmongJobs},
		{price.NoAmount, "There is no amount for %s.", AmongJobs},
	} {
		lines := slices.DeleteFunc(slices.Clone(q.Lines), func(line price.Line) bool { return line.Lacks != lack.what })
		if len(lines) > 0 {
			others := words.If(len(lines) > 1, " and "+words.Count(len(lines)-1, "other job"), "")
			text := fmt.Sprintf(lack.text, words.Quoted(lines[0].Title)+others)
			obstacles = append(obstacles, Obstacle{text, lack.place})
		}
	}
	switch {
	case len(obstacles) > 0:
		return obstacles
	case q.Subtotal.IsZero() && len(q.Recurring) > 0: // such as a contract for hosting alone
	case !q.Subtotal.IsPositive():
		return []Obstacle{{"Nothing in this offer has a price yet.", AmongJobs}}
	case !q.Net.IsPositive() || q.Granted.Amount.GreaterThan(q.Fees()):
		return []Obstacle{{"The discount leaves nothing for your own work.", AmongPrices}}
	case !q.Total.IsPositive():
		return []Obstacle{{"The total is so small that it is rounded to nothing.", AmongJobs}}
	}
	for _, option := range q.Options() {
		if !option.Amount.IsPositive() {
			text := fmt.Sprintf("The option %s would cost nothing.", words.Quoted(option.Title))
			return []Obstacle{{text, AmongJobs}}
		}
	}
	return variantObstacles(q.Variants)
}

// variantObstacles make sure that each variant is a real choice.
func variantObstacles(variants []price.Variant) (obstacles []Obstacle) {
	for i, variant := range variants {
		name := words.Quoted(variant.Name)
		alike := slices.IndexFunc(variants[:i], func(other price.Variant) bool {
			return other.Quote.Alike(variant.Quote)
		})
		if own := priceObstacles(variant.Quote); len(own) > 0 {
			obstacles = append(obstacles, Obstacle{
				"The variant " + name + " cannot be offered. " + own[0].Text, AmongVariants,
			})
		} else if alike >= 0 {
			text := fmt.Sprintf("The variants %s and %s are the same.", words.Quoted(variants[alike].Name), name)
			obstacles = append(obstacles, Obstacle{text, AmongVariants})
		}
	}
	return obstacles
}

// sendingObstacles are what would make the customer's document wrong.
func sendingObstacles(o *offer.Offer, next draft) []Obstacle {
	obstacles := priceObstacles(next.Quote)
	if slices.ContainsFunc(next.Quote.Lines, func(line price.Line) bool { return line.Title == "" }) {
		obstacles = append(obstacles, Obstacle{"A line has no title.", AmongJobs})
	}
	if next.Customer == "" {
		obstacles = append(obstacles, Obstacle{"The offer has no customer.", AmongJobs})
	}
	if next.lacksTerms {
		text := fmt.Sprintf("Your firm has no terms in %s. Type them for this offer, or choose another language.",
			next.Language.Name())
		obstacles = append(obstacles, Obstacle{text, InTheLetter})
	}
	if next.Sender.Name == "" {
		obstacles = append(obstacles, Obstacle{"Your firm's name, currency and VAT are not set.", AmongFirmSettings})
	}
	// This comes last, so that it stands above the buttons that answer it.
	if names := leftovers(o); names != "" && next.Customer != "" {
		text := fmt.Sprintf("This offer was for %s before, and still has what was set for them: %s.",
			words.Quoted(o.Former.Name), names)
		obstacles = append(obstacles, Obstacle{text, AmongLeftovers})
	}
	return obstacles
}

// cautions are what a lead should know of a document that is right as it is.
func cautions(o *offer.Offer, next draft) (sentences []string) {
	if next.leadLeft {
		sentences = append(sentences, o.Lead+" has left the firm, so the PDF names no contact of yours. "+
			"You can name another lead on the Jobs tab.")
	}
	if next.Terms == "" && !next.lacksTerms {
		sentences = append(sentences, "This offer has no terms.")
	}
	sentences = append(sentences, scheduleCautions(next.Offer)...)
	if boxes := document.Unprintable(next.Offer); len(boxes) > 0 {
		sentences = append(sentences, "The PDF prints a box in place of these characters: "+string(boxes))
	}
	return sentences
}
