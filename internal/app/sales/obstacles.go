package sales

import (
	"fmt"
	"slices"

	"precedent/internal/document"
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
	case !q.Subtotal.IsPositive():
		return []Obstacle{{"Nothing in this offer has a price yet.", AmongJobs}}
	case !q.Net.IsPositive() || q.Granted.Amount.GreaterThan(q.Fees()):
		return []Obstacle{{"The discount leaves nothing for your own work.", AmongPrices}}
	}
	return nil
}

func sendingObstacles(letter *document.Offer) []Obstacle {
	obstacles := priceObstacles(letter.Quote)
	if slices.ContainsFunc(letter.Quote.Lines, func(line price.Line) bool { return line.Title == "" }) {
		obstacles = append(obstacles, Obstacle{"A line has no title.", AmongJobs})
	}
	if letter.Customer == "" {
		obstacles = append(obstacles, Obstacle{"The offer has no customer.", AmongJobs})
	}
	if letter.Sender.Name == "" {
		obstacles = append(obstacles, Obstacle{"Your firm's name, currency and VAT are not set.", AmongFirmSettings})
	}
	return obstacles
}
