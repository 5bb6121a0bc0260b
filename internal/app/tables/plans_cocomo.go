package tables

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/table/analysis"
)

// CocomoRequest is a project to plan by COCOMO II.
type CocomoRequest struct {
	Query  analysis.Query
	Table  string // the ID of the table to calibrate to, if any
	Engine analysis.CocomoSearch
}

// CocomoPlan answers a request with a result, or with the obstacle to one.
type CocomoPlan struct {
	CocomoRequest
	// Size and Drivers are the query, laid out by the model's attributes.
	Size    analysis.Attribute
	Drivers []analysis.Attribute

	Result   *analysis.CocomoResult
	Obstacle string
}

// Cocomo estimates a project and ranks its options. It stores nothing.
func (s *Plans) Cocomo(ctx context.Context, request CocomoRequest) (*CocomoPlan, error) {
	planned := &CocomoPlan{CocomoRequest: request}
	planned.Size, planned.Drivers = analysis.CocomoAttributes(request.Query)
	result, err := s.searchCocomo(ctx, request)
	if kind := fault.KindOf(err); kind == fault.Invalid || kind == fault.NotFound {
		planned.Obstacle = fault.Message(err)
		return planned, nil
	}
	planned.Result = result
	return planned, err
}

func (s *Plans) searchCocomo(ctx context.Context, request CocomoRequest) (*analysis.CocomoResult, error) {
	var calibration *analysis.Calibration
	if request.Table != "" {
		open, err := s.tables.Open(ctx, request.Table)
		if err != nil {
			return nil, err
		}
		calibration, err = s.calibrations.Get(ctx, open.Version, func() (*analysis.Calibration, error) {
			return analysis.Calibrate(open.Table)
		})
		if err != nil {
			return nil, err
		}
	}
	settings := analysis.CocomoSettings{Engine: request.Engine, Calibration: calibration}
	return analysis.Cocomo(ctx, request.Query, settings)
}
