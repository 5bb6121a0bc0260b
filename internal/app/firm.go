package app

import (
	"context"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/store"
)

var estimateSetting = store.Setting[recommend.Settings]{Name: "estimates", Learned: true}

func (c *core) today() history.Date { return history.DateOf(c.now()) }

// wholeHistory returns every project, imported or closed from an offer, as stored.
func (c *core) wholeHistory(ctx context.Context) ([]history.Project, error) {
	imported, err := c.importedHistory(ctx)
	if err != nil {
		return nil, err
	}
	closed, err := c.store.ClosedOffers(ctx)
	return offer.WithClosed(imported, closed), err
}
