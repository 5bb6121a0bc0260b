package document

import (
	"fmt"
	"strings"

	"precedent/internal/words"
)

// Subject returns the subject of the mail that an offer goes with.
func (o *Offer) Subject() string {
	w := o.wording()
	revision := words.If(o.Revision > 1, fmt.Sprint(w.revision, " ", o.Revision), "")
	return join(" · ", w.kind+" "+o.Reference, revision, o.Title)
}

// Covering returns that mail's text, with linkMark where the customer's link belongs, unless that is empty.
func (o *Offer) Covering(linkMark string) string {
	w := o.wording()
	salutation := o.Salutation
	if salutation == "" {
		salutation = Salutation(o.Language, o.Contact, "")
	}
	attached := fmt.Sprintf(w.attached, o.Title, w.writeDay(o.ValidUntil))
	if o.Language == German && strings.HasSuffix(salutation, ",") {
		attached = strings.ToLower(attached[:1]) + attached[1:]
	}
	online := words.If(linkMark != "", w.answerOnline+"\n"+linkMark, "")
	return join("\n\n", salutation, attached, online, join("\n", w.regards, o.Lead, o.Sender.Name))
}
