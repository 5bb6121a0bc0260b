package tables

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/table/cocomo"
	"precedent/internal/table/query"
	"precedent/internal/table/star"
)

// CocomoRequest is a project to plan by COCOMO II.
type CocomoRequest struct {
	Query  query.Query
	Table  string // the ID of the table to calibrate to, if any
	Engine star.Engine
}

// CocomoPlan answers a request with a result, or with the obstacle to one.
type CocomoPlan struct {
	CocomoRequest
	Result   *star.Result
	Obstacle string
}

// Cocomo estimates a project and ranks its options. It stores nothing.
func (s *Plans) Cocomo(ctx context.Context, request CocomoRequest) (*CocomoPlan, error) {
	result, err := s.searchCocomo(ctx, request)
	if kind := fault.KindOf(err); kind == fault.Invalid || kind == fault.NotFound {
		return &CocomoPlan{CocomoRequest: request, Obstacle: fault.Message(err)}, nil
	}
	return &CocomoPlan{CocomoRequest: request, Result: result}, err
}

func (s *Plans) searchCocomo(ctx context.Context, request CocomoRequest) (*star.Result, error) {
	var calibration *cocomo.Calibration
	if request.Table != "" {
		open, err := s.tables.Open(ctx, request.Table)
		if err != nil {
			return nil, err
		}
		calibration, err = s.calibrations.Get(ctx, open.Version, func() (*cocomo.Calibration, error) { return cocomo.Calibrate(open.Table) })
		if err != nil {
			return nil, err
		}
	}
	return star.Plan(ctx, request.Query, star.Settings{Engine: request.Engine, Calibration: calibration})
}
