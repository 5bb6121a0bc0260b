// Package document writes the offer that a customer gets, as PDF and as XLSX.
package document

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// The limits of a document, beyond those of an offer.
const (
	MaxAddressLines = 8
	MaxDetails      = 400    // characters at the foot of a page
	MaxTerms        = 20_000 // characters
	MaxValidDays    = 730
	// MaxPages has room for the most jobs with the longest prose. Only texts of very short lines can pass it.
	MaxPages = 2_500
)

// CheckAddress refuses an address that a letter has no room for.
func CheckAddress(address string) error {
	if strings.Count(address, "\n") >= MaxAddressLines {
		return fault.New(fault.TooLarge, "An address may have at most %d lines.", MaxAddressLines)
	}
	var lengths offer.LengthCheck
	lengths.Text("An address", offer.MaxName, address)
	return lengths.Err
}

// Offer is everything that a document is made from. Notes, own hours, ranges, the briefing and
// past projects cannot reach a customer, because it has no place for them.
// Sent ones are stored as JSON, so its field names are part of the stored format.
type Offer struct {
	Reference  string       `json:"reference"`
	Revision   int          `json:"revision"`
	Amends     string       `json:"amends,omitempty"` // of an addendum: the Reference of the offer that it amends
	Draft      bool         `json:"-"`                // marks each page as a preview
	Date       history.Date `json:"date"`
	ValidUntil history.Date `json:"valid_until"`
	Language   Language     `json:"language"`
	HideHours  bool         `json:"hide_hours,omitempty"`

	Sender Sender `json:"sender"`
	Logo   []byte `json:"-"` // from ReadLogo
	Lead   string `json:"lead"`

	Customer string `json:"customer"`
	Contact  string `json:"contact"`
	Address  string `json:"address"`

	Title        string       `json:"title"`
	Introduction string       `json:"introduction"`
	Terms        string       `json:"terms"`
	Quote        *price.Quote `json:"quote"`

	Salutation string `json:"salutation,omitempty"`
	offer.Scope
	Quantities  map[offer.JobID]string `json:"quantities,omitempty"` // as they are printed: "90 Seiten"
	Assumptions string                 `json:"assumptions,omitempty"`
	Timeline    Timeline               `json:"timeline,omitempty"`
	Payment     []PaymentStep          `json:"payment,omitempty"`
}

// IsAddendum reports whether the document amends an offer that was won.
func (o *Offer) IsAddendum() bool { return o.Amends != "" }

// Sender is the firm as its letterhead shows it.
type Sender struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Details string `json:"details"` // for the foot of each page: phone, VAT number, bank
	Colour  string `json:"colour"`  // as #rrggbb
}

// Revision is an offer as it was sent.
type Revision struct {
	Offer
	Edition int       `json:"edition"` // of the offer that it was made from
	Author  string    `json:"author"`
	Sent    time.Time `json:"sent"`
}

// Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	PDF  Format = "pdf"
	XLSX Format = "xlsx"
)

// Files are one offer in each format.
type Files struct{ PDF, XLSX []byte }

// Write returns the offer as a file.
func Write(o *Offer, format Format) ([]byte, error) {
	if format == PDF {
		return WritePDF(o)
	}
	return WriteXLSX(o)
}

// FileName returns the name under which a file is saved: "Offer 2027-0012-2 Website.pdf".
func (o *Offer) FileName(format Format) string {
	const longestTitle = 60
	title := []rune(history.Tidy(strings.Map(func(char rune) rune {
		if !unicode.IsGraphic(char) || strings.ContainsRune(`/\:*?"<>|%`, char) {
			return ' '
		}
		return char
	}, o.Title)))
	words := o.wording()
	name := fmt.Sprintf("%s %s-%d %s", words.kind, o.Reference, o.Revision,
		string(title[:min(len(title), longestTitle)]))
	if o.Draft {
		name = words.draft + " " + name
	}
	return strings.TrimRight(name, " .") + "." + string(format)
}
