package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"precedent/internal/offer"
	"precedent/internal/price"
)

// CurrencyChange is all that changes with the firm's currency.
type CurrencyChange[Firm, Rates any] struct {
	FirmSetting  Setting[Firm]
	Firm         Firm
	RatesSetting Setting[Rates]
	Rates        Rates                // converted
	Agreed       []price.CustomerRate // the same
	Exchange     offer.Exchange
	Logged       offer.Change // in each draft and template
}

// Save stores the settings and converts the offers in one transaction, so that no amount is ever read in the
// wrong currency.
func (c CurrencyChange[Firm, Rates]) Save(ctx context.Context, s *Store) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := c.FirmSetting.save(ctx, tx, c.Firm); err != nil {
			return err
		}
		if err := c.RatesSetting.save(ctx, tx, c.Rates); err != nil {
			return err
		}
		if err := saveCustomerRates(ctx, tx, c.Agreed); err != nil {
			return err
		}
		if err := exchangeOffers(ctx, tx, c.Exchange, c.Logged); err != nil {
			return err
		}
		return exchangeRevisions(ctx, tx, c.Exchange)
	})
}

// AllOffers returns every offer, with the templates and the deleted ones.
func (s *Store) AllOffers(ctx context.Context) ([]*offer.Offer, error) {
	return allOffers(ctx, s.readers)
}

func allOffers(ctx context.Context, from querier) ([]*offer.Offer, error) {
	return collect(ctx, from, scanOffer, `SELECT `+offerColumns+` FROM offers`)
}

func exchangeOffers(ctx context.Context, tx *sql.Tx, exchange offer.Exchange, logged offer.Change) error {
	offers, err := allOffers(ctx, tx)
	if err != nil {
		return err
	}
	for _, o := range offers {
		// The entry in the log also keeps Undo from bringing back a figure in the old currency.
		if !o.Frozen() {
			if err := logChange(ctx, tx, o.ID, logged); err != nil {
				return err
			}
		}
		// Nobody worked on the offer, so it keeps its place in the lists.
		var changed int64
		if err := tx.QueryRowContext(ctx, `SELECT changed FROM offers WHERE id = ?`, o.ID).Scan(&changed); err != nil {
			return err
		}
		o.ChangeCurrency(exchange)
		if err := replaceOffer(ctx, tx, o, time.Unix(changed, 0)); err != nil {
			return err
		}
	}
	return nil
}

// exchangeRevisions notes the exchange in each revision's content, since an offer can become any of them again.
func exchangeRevisions(ctx context.Context, tx *sql.Tx, exchange offer.Exchange) error {
	type revision struct {
		row     int64
		content offer.Content
	}
	revisions, err := collect(ctx, tx, func(row scanner) (r revision, _ error) {
		var content []byte
		if err := row.Scan(&r.row, &content); err != nil {
			return r, err
		}
		err := json.Unmarshal(content, &r.content)
		return r, err
	}, `SELECT id, content FROM revisions`)
	if err != nil {
		return err
	}
	for _, r := range revisions {
		r.content.Pricing.Exchange = r.content.Pricing.Exchange.Then(exchange)
		if err := saveRevisionContent(ctx, tx, r.row, r.content); err != nil {
			return err
		}
	}
	return nil
}
