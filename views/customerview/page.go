// Package customerview draws the page on which a customer reads and answers an offer. All that it says of the offer
// comes from document.Content; its own words are in words.go.
package customerview

import (
	"errors"
	"fmt"
	"net/url"

	"precedent/internal/app/sales"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// Page is a visit to a link.
type Page struct {
	*sales.Visit
	Key     string // the link's secret
	Order   *document.Order
	Typed   sales.TypedReply
	Refusal error
}

// URL returns the address of a link's page, or of what stands below it.
func URL(rest, key string) string { return offer.CustomerPath + rest + "?key=" + url.QueryEscape(key) }

// picked reports whether a variant is what the customer is about to order, or has ordered here.
func (p Page) picked(variant offer.VariantID) bool {
	ordering := p.Stage == sales.Open || p.Stage == sales.Replied && p.Reply.Accepted
	return ordering && variant == p.Order.Variant.ID
}

func (p Page) words() wording {
	w := wordings[p.Language]
	if p.Addendum {
		w.kindWords = w.addendum
	}
	return w
}

// notice says why the offer cannot be answered.
func (p Page) notice() string {
	switch w := p.words(); p.Stage {
	case sales.Revising:
		return w.revising
	case sales.Replaced:
		return w.replaced
	case sales.Expired:
		return fmt.Sprintf(w.expired, p.Language.Day(p.ValidUntil))
	default:
		return w.settled
	}
}

func (p Page) problem() string {
	switch w := p.words(); {
	case p.Refusal == nil:
		return ""
	case errors.Is(p.Refusal, sales.ErrNoName):
		return w.noName
	case errors.Is(p.Refusal, sales.ErrLongRemark):
		return w.longRemark
	default:
		return w.otherSum
	}
}

func (p Page) receipt() string {
	w, reply := p.words(), p.Reply
	when := fmt.Sprintf(w.at, p.Language.Day(history.DateOf(reply.At)), reply.At.Format("15:04 MST"))
	return fmt.Sprintf(words.If(reply.Accepted, w.acceptedBy, w.declinedBy), reply.Name, when)
}
