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
		if item = history.Tidy(item); item != "" && !s.RulesOut(item) {
			s.NotIncluded = strings.TrimSpace(s.NotIncluded + "\n- " + item)
		}
	}
}

// RulesOut reports whether the list of what is not included has an item.
func (s *Scope) RulesOut(item string) bool {
	return strings.Contains("\n"+s.NotIncluded+"\n", "\n- "+item+"\n")
}
