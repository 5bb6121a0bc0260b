package offer

import (
	"strings"

	"precedent/internal/history"
)

// Scope is what the customer asked for, as their document repeats it. Its texts may have bold type and lists.
// It belongs to one enquiry, so a copy of the offer starts without it.
type Scope struct {
	Task        string       `json:"task,omitempty"`         // in our words
	NotIncluded string       `json:"not_included,omitempty"` // what the customer or the lead ruled out
	Deadline    history.Date `json:"deadline,omitzero"`      // the customer's
}

// RuleOut adds items to the list of what is not included, unless it has them.
func (s *Scope) RuleOut(items ...string) {
	for _, item := range items {
		line := "- " + history.Tidy(item)
		if line != "- " && !strings.Contains("\n"+s.NotIncluded+"\n", "\n"+line+"\n") {
			s.NotIncluded = strings.TrimSpace(s.NotIncluded + "\n" + line)
		}
	}
}
