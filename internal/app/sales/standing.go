package sales

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// standing is what the Send and Review tabs show of an offer. Their forms carry it as "seen", and a step is taken
// only if it still holds. The offer's version would not do: rates, settings and history change a draft too.
type standing struct {
	Status   offer.Status `json:"status"`
	Sent     int          `json:"sent"`     // the number of the last revision
	Answered int          `json:"answered"` // and of the one that was won or lost
	Offered  offer.Digest `json:"offered"`
	Loss     string       `json:"loss,omitempty"` // a Hash of why it was lost
	// Dispatch is what matters to the sender of a draft, but not to a reviewer: the envelope and the verdicts.
	Dispatch offer.Digest `json:"dispatch"`
}

func (s *Sending) standing() standing {
	now := standing{Status: s.Offer.Status, Answered: s.Offer.Answer.Revision, Offered: s.digest()}
	if len(s.Revisions) > 0 {
		now.Sent = s.Revisions[0].Revision
	}
	if loss := s.Offer.Answer.Loss; s.Offer.Status == offer.Lost {
		now.Loss = offer.Hash(string(loss.Reason) + "\n" + loss.Note)
	}
	if s.Next == nil {
		return now
	}
	now.Dispatch = s.Next.Envelope()
	for _, review := range s.Reviews {
		// A voided approval keeps its place, because what voided it is among the changes already.
		if review.Verdict != offer.Waiting {
			what := words.If(review.Verdict == offer.ChangesWanted, "request for changes", "approval")
			now.Dispatch = append(now.Dispatch, offer.Fact{
				Key: fmt.Sprint(what, review.ReviewerID), Name: review.Reviewer + "'s " + what,
			})
		}
	}
	return now
}

// digest sums up the draft, or else the standing revision with the options that were ordered.
func (s *Sending) digest() offer.Digest {
	if s.Next != nil {
		return s.Next.Digest()
	}
	if s.Standing == nil {
		return nil
	}
	ordered := s.Standing.Offer
	ordered.Quote = s.Quote
	return ordered.Digest()
}

// Seen returns what a page gives back with each step, to say what it showed.
func (s *Sending) Seen() string {
	text, _ := json.Marshal(s.standing()) // strings and numbers cannot fail
	return base64.RawURLEncoding.EncodeToString(text)
}

// Fingerprint is a short text that changes whenever Seen does.
func (s *Sending) Fingerprint() string { return offer.Hash(s.Seen()) }

// check refuses a step from a page that showed something else, and says what has changed. The refusal starts with
// outcome, such as "Nothing was sent".
func (now standing) check(seen, outcome string) error {
	var was standing
	text, err := base64.RawURLEncoding.DecodeString(seen)
	if err != nil || json.Unmarshal(text, &was) != nil {
		return fault.New(fault.Conflict, "%s, because this page was out of date. This is how the offer stands.",
			outcome)
	}
	changes := now.since(was)
	if len(changes) == 0 {
		return nil
	}
	return fault.New(fault.Conflict, "%s, because the offer changed after you opened this page. %s",
		outcome, words.Sentences(changes))
}

func (now standing) since(was standing) (sentences []string) {
	if now.Sent != was.Sent {
		sentences = append(sentences, fmt.Sprintf("Revision %d has been sent.", now.Sent))
	}
	switch {
	case now.Answered != was.Answered && now.Answered != 0:
		sentences = append(sentences, fmt.Sprintf("It is %s now, with revision %d.", now.Status, now.Answered))
	case now.Status == was.Status || now.Status == offer.Sent && now.Sent != was.Sent:
	case now.Status == offer.Draft:
		sentences = append(sentences, "It is a draft now.")
	default:
		sentences = append(sentences, fmt.Sprintf("It is %s now.", now.Status))
	}
	if now.Status == was.Status && now.Loss != was.Loss {
		sentences = append(sentences, "Someone has noted why it was lost.")
	}
	sentences = append(sentences, was.Offered.Changes(now.Offered)...)
	if was.Dispatch != nil && now.Dispatch != nil {
		sentences = append(sentences, was.Dispatch.Changes(now.Dispatch)...)
	}
	return sentences
}
