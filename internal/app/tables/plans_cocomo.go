package tables

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/store"
	"precedent/internal/table/analysis"
)

// CocomoRequest is a project to plan by COCOMO II.
type CocomoRequest struct {
	Query  analysis.Query
	Table  string // the ID of the table to calibrate to, if any
	Engine analysis.CocomoSearch
}

// String differs for any two requests that differ.
func (r CocomoRequest) String() string { return r.Query.String() + r.Table + "\n" + string(r.Engine) }

// CocomoPlan answers a request with advice, or with the obstacle to any.
type CocomoPlan struct {
	CocomoRequest
	// Size and Drivers are the query, laid out by the model's attributes.
	Size    analysis.Attribute
	Drivers []analysis.Attribute
	// Saved is set for the firm's plan, which alone has decisions.
	Saved     bool
	Decisions []analysis.Decision

	Review   *analysis.CocomoReview
	Obstacle string
}

// CocomoDescribed returns the project that was last saved or, before that, an example.
func (s *Plans) CocomoDescribed(ctx context.Context) (CocomoRequest, error) {
	stored, err := s.store.CocomoPlan(ctx)
	if err != nil || stored.Query == "" {
		return CocomoRequest{Query: analysis.CocomoExample()}, err
	}
	project, err := analysis.ParseQuery(stored.Query)
	return CocomoRequest{Query: project, Table: stored.Table, Engine: analysis.CocomoSearch(stored.Engine)}, err
}

// DescribeCocomo saves the project. It refuses one that the model cannot read, and keeps the last.
func (s *Plans) DescribeCocomo(ctx context.Context, request CocomoRequest) error {
	if err := cmp.Or(analysis.CheckCocomo(request.Query), request.Engine.Check()); err != nil {
		return err
	}
	text := request.Query.String()
	if _, err := analysis.ParseQuery(text); err != nil {
		return fault.New(fault.Invalid, "That description cannot be saved. %s", fault.Message(err))
	}
	stored := store.CocomoPlan{Query: text, Table: request.Table, Engine: string(request.Engine)}
	return s.store.SaveCocomoPlan(ctx, stored)
}

// SavedCocomo plans the saved project, with the decisions on it.
func (s *Plans) SavedCocomo(ctx context.Context) (*CocomoPlan, error) {
	request, err := s.CocomoDescribed(ctx)
	if err != nil {
		return nil, err
	}
	planned, err := s.TryCocomo(ctx, request)
	if err != nil {
		return nil, err
	}
	planned.Saved = true
	return planned, s.reviewCocomo(ctx, planned)
}

// TryCocomo plans any project. It stores nothing.
func (s *Plans) TryCocomo(ctx context.Context, request CocomoRequest) (*CocomoPlan, error) {
	planned := &CocomoPlan{CocomoRequest: request}
	planned.Size, planned.Drivers = analysis.CocomoAttributes(request.Query)
	result, err := s.searchCocomo(ctx, request)
	if kind := fault.KindOf(err); kind == fault.Invalid || kind == fault.NotFound {
		planned.Obstacle = fault.Message(err)
		return planned, nil
	} else if err != nil {
		return nil, err
	}
	planned.Review = new(result.Review(nil))
	return planned, nil
}

func (s *Plans) reviewCocomo(ctx context.Context, planned *CocomoPlan) (err error) {
	planned.Decisions, err = s.decisions(ctx, store.CocomoSubject)
	if planned.Review != nil {
		planned.Review = new(planned.Review.Review(planned.Decisions))
	}
	return err
}

// DecideCocomo stores the lead's verdict on an option of the saved plan, and brings planned up to date.
func (s *Plans) DecideCocomo(ctx context.Context, planned *CocomoPlan, decision analysis.Decision) error {
	stored, err := storedDecision(decision)
	if err != nil {
		return err
	}
	if decision.Verdict != analysis.Undecided {
		if err := planned.admits(decision); err != nil {
			return err
		}
	}
	if err := s.store.SaveCocomoDecision(ctx, stored); err != nil {
		return err
	}
	return s.reviewCocomo(ctx, planned)
}

// admits refuses a verdict that comes from an outdated page.
func (p *CocomoPlan) admits(decision analysis.Decision) error {
	change, taken := decision.Taken()
	if p.Review == nil || p.Review.LapseOf(change) != analysis.CocomoStands {
		return fault.New(fault.Conflict,
			"That change is no longer among the choices. Reload the page to see those that are.")
	}
	displaced := func(other analysis.Change) bool {
		return other.Attribute == change.Attribute && (other != change || !taken)
	}
	if slices.ContainsFunc(p.Review.Taken, displaced) {
		return fault.New(fault.Conflict, "The plan already has a choice for this. Reload the page, and undo that first.")
	}
	return nil
}

func (s *Plans) searchCocomo(ctx context.Context, request CocomoRequest) (*analysis.CocomoResult, error) {
	var calibration *analysis.Calibration
	if request.Table != "" {
		open, err := s.tables.Open(ctx, request.Table)
		if err != nil {
			return nil, err
		}
		calibration, err = s.calibrations.Get(ctx, open.Version, func() (*analysis.Calibration, error) {
			return analysis.Calibrate(ctx, open.Table)
		})
		if err != nil {
			return nil, err
		}
	}
	settings := analysis.CocomoSettings{Engine: request.Engine, Calibration: calibration}
	return analysis.Cocomo(ctx, request.Query, settings)
}
