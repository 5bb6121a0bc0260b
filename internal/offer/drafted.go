package offer

import "precedent/internal/history"

// Drafted says why a job was drafted from the briefing. It is zero for any other.
type Drafted struct {
	Sentence string `json:"sentence,omitempty"` // the one that asks for it
	// Without a sentence, the job is usual: Having of Of similar projects had it. Both are 0 if the starter catalogue
	// says so.
	Usual  bool `json:"usual,omitempty"`
	Having int  `json:"having,omitempty"`
	Of     int  `json:"of,omitempty"`
}

// IgnoreRequest keeps something that the briefing asks for from being listed again, or allows it. It reports whether
// that changed the offer.
func (o *Offer) IgnoreRequest(request string, ignore bool) bool {
	return include(&o.IgnoredRequests, history.Tidy(request), ignore)
}
