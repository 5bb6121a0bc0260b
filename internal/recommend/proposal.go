package recommend

import "precedent/internal/history"

// MostPrecedents is how many precedents a proposal lists.
const MostPrecedents = 10

// Proposal is the hours that history suggests for one job. Its typical hours are a weighted mean:
//
//	P50 = Σ precedent's Weight·Counted + Pattern.Weight·Pattern.Hours
type Proposal struct {
	P10, P50, P90 float64
	Mean          float64
	FromOwn       bool             // it starts from the lead's own hours, and not from the project's size
	Quantity      history.Quantity // the job's, if it has one
	Precedents    []Precedent      // the pinned ones, and then the most alike first
	Pattern       Pattern
	Doubt         *Doubt // nil unless the own hours are far from what such jobs took
}

// Thin reports whether the range owes more to general experience than to the firm's own.
func (p *Proposal) Thin() bool { return p.Pattern.FirmShare < 0.5 }

// Scaling is how a precedent's actual hours become hours for the job at hand.
type Scaling int

// The ways of scaling.
const (
	ByEstimate Scaling = iota // times own hours / its estimate
	BySize                    // times this project's size / its project's, both as factors
	Unscaled                  // it has no estimate to set the own hours against
	ByQuantity                // times (the count / its count) to the power of the elasticity
)

// Precedent is a past job that is really like the one at hand.
type Precedent struct {
	Project *history.Project
	Job     *history.Job
	Scaling Scaling
	Factor  float64
	Count   float64 // its quantity in the unit of the job at hand, if it is scaled by that
	Scaled  float64 // Job.Actual·Factor
	Counted float64 // Scaled or, if that is far from the pattern and the others, a limit
	Weight  float64
	Pinned  bool
	Loose   bool // its title is only partly the same
}

// Pattern is how the firm's jobs go in general: the part of a proposal that no single past job stands for.
type Pattern struct {
	Hours, Weight float64
	// Base is the own hours or, without them, what such a job takes in a project of the usual size.
	Base float64
	// FirmShare is how much of it is learned from the firm, from 0 to 1. With own hours, the rest is from other firms.
	FirmShare float64
	// These say what most of the past jobs behind it have in common with this one.
	SameCustomer, SameLead, SameType bool
	// Held says that such estimates ran further under than the pattern may lower them.
	Held bool
	// Regression says that it is the paper's method, which leaves no weight to precedents that are not pinned.
	Regression bool
	// Curve is nil unless the hours follow from the job's quantity. Base is then the curve's Hours.
	Curve *Curve
}

// Doubt is what jobs like this one took, 8 times in 10.
type Doubt struct{ Low, High float64 }
