// Package similar ranks past projects by how much they resemble an offer, following
// Equation 1 of von Rohr, Witschel and Martin (2018).
package similar

import "precedent/internal/history"

// Feature is one respect in which projects are compared.
type Feature int

// The features, in the order of the paper's Table 3, and then the firm's own attributes.
const (
	TitleTerms Feature = iota
	Customer
	CustomerContacts
	JobTerms
	Size
	Contact
	Year
	Lead
	Attributes
	FeatureCount
)

// String names the feature in a lead's words.
func (f Feature) String() string {
	return [FeatureCount]string{
		"Title", "Customer", "Customer's number of contacts", "Jobs", "Size", "Contact", "Year", "Lead",
		"Further details",
	}[f]
}

// Weights says how much each feature counts.
type Weights [FeatureCount]float64

// PaperWeights are those of Table 3. The paper has no attributes; they count like the contact.
func PaperWeights() Weights {
	return Weights{0.93789, 0.81036, 0.772, 0.57435, 0.44832, 0.14102, 0.06006, 0, 0.14102}
}

// Match is a past project and how it resembles an offer.
type Match struct {
	Project  *history.Project
	Score    float64               // 0 to 1: the weighted mean over the features that the offer has
	Scores   [FeatureCount]float64 // each feature's own score, 0 to 1
	Counted  [FeatureCount]bool    // the features that the offer has, and so count in Score
	Shares   [FeatureCount]float64 // each feature's part of Score; they sum to it
	Close    bool                  // similar on an absolute scale, not merely the best there is
	Coverage float64               // the share of the offer's title words, or of its job words, that the project has
	SameJobs int                   // how many of the offer's services the project had
	Words    []string              // the shared words, as typed, most telling first; with SameJobs, only the title's
}
