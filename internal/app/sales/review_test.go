package sales

import (
	"testing"

	"precedent/internal/document"
	"precedent/internal/offer"
)

func TestAnApprovalWithoutADigestHoldsOnlyForWhatWasSent(t *testing.T) {
	for name, c := range map[string]struct {
		draft *document.Offer
		sent  *document.Revision
		want  offer.Verdict
	}{
		"a draft, whose amount may have moved": {&document.Offer{}, nil, offer.ApprovalVoided},
		"sent as it was approved":              {nil, &document.Revision{Edition: 7}, offer.Approved},
		"edited and then sent":                 {nil, &document.Revision{Edition: 8}, offer.ApprovalVoided},
	} {
		reviews := []offer.Review{{Verdict: offer.Approved, Edition: 7}}
		if voidApprovals(reviews, c.draft, c.sent); reviews[0].Verdict != c.want {
			t.Errorf("%s: %s", name, reviews[0].Verdict)
		}
	}
}
