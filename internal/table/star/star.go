// Package star finds the project options that lower effort, schedule, defects and threats together under all plausible
// tunings of the COCOMO models, as STAR and NOVA do (Menzies et al. 2007, 2009). It needs no past projects.
package star

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"precedent/internal/fault"
	"precedent/internal/table/cocomo"
	"precedent/internal/table/query"
)

// Engine is a way to search.
type Engine string

// The engines. The zero Engine is Seesaw, which did best in NOVA.
const (
	Seesaw    Engine = "seesaw"
	Annealing Engine = "annealing"
)

// Check refuses an unknown engine.
func (e Engine) Check() error {
	if known := cmp.Or(e, Seesaw); known != Seesaw && known != Annealing {
		return fault.New(fault.Invalid, "There is no search %.60q. Choose %s or %s.", e, Seesaw, Annealing)
	}
	return nil
}

// Tunings is how many plausible sets of constants a choice is tried under.
const Tunings = 100

// Settings say how to search. Calibration is nil for a firm without a table.
type Settings struct {
	Engine      Engine
	Calibration *cocomo.Calibration
	Seed        uint64
}

// choice settles an axis at a value.
type choice struct {
	axis  int
	value query.Span
}

// option is a driver that the search may settle, with the ratings that it may give it.
type option struct {
	axis   int
	values []query.Span
}

// estimator is a tuning, with its outcome for the project as it was described.
type estimator struct {
	tuning *cocomo.Tuning
	open   cocomo.Outcome
}

// search holds one set of tunings, under which every candidate is estimated.
type search struct {
	space       cocomo.Space
	calibration *cocomo.Calibration
	options     []option
	published   estimator
	tuned       []estimator
	random      *rand.Rand
}

// Plan returns the forecast for a project, the choices that lower the four goals together, and what the other options
// would do.
func Plan(ctx context.Context, project query.Query, settings Settings) (*Result, error) {
	if err := settings.Engine.Check(); err != nil {
		return nil, err
	}
	space, err := cocomo.NewSpace(project, settings.Calibration)
	if err != nil {
		return nil, err
	}
	s := newSearch(space, settings)
	engine := s.seesaw
	if settings.Engine == Annealing {
		engine = s.anneal
	}
	advised := s.prune(engine())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.report(advised), nil
}

func newSearch(space cocomo.Space, settings Settings) *search {
	s := &search{space: space, calibration: settings.Calibration, random: rand.New(rand.NewPCG(settings.Seed, 0x57a2))}
	open := space.Profile()
	estimatorOf := func(tuning *cocomo.Tuning) estimator { return estimator{tuning, tuning.Outcome(open)} }
	s.published = estimatorOf(cocomo.PublishedTuning(cocomo.ModelOf(s.calibration)))
	for range Tunings {
		s.tuned = append(s.tuned, estimatorOf(drawTuning(s.calibration, s.random)))
	}
	// The effort model counts neither the work of mending defects nor the worth of what is not built. Left to itself a
	// search therefore "saves" by lowering reliability and size, so it gets neither size nor a rating that adds defects.
	for axis := range cocomo.DriverCount {
		if !s.isOpen(axis) {
			continue
		}
		o := option{axis: axis}
		for _, value := range space[axis].Values {
			if !addsDefects(s.effect(choice{axis, value})) {
				o.values = append(o.values, value)
			}
		}
		s.options = append(s.options, o) // never empty: some rating has no more defects than the mean of all
	}
	return s
}

// isOpen reports whether an axis can change and has a choice.
func (s *search) isOpen(axis int) bool {
	return s.space[axis].CanChange && len(s.space[axis].Values) > 1
}

// settled returns the project with the choices made.
func (s *search) settled(choices ...choice) *cocomo.Space {
	space := s.space
	for _, c := range choices {
		space = space.Fix(c.axis, c.value)
	}
	return &space
}

// effect is what choices do by the published tables, against leaving them open.
func (s *search) effect(choices ...choice) cocomo.Effect {
	return s.published.effect(s.settled(choices...).Profile())
}

func (e *estimator) effect(p *cocomo.Profile) cocomo.Effect {
	return e.tuning.Outcome(p).Against(e.open)
}

// energy is what the search lowers: the Euclidean length of the four goals over √4, each as a share of what it is
// with all options open. A threat counts from 5 up, or one of 0.1 would seem as pressing as all of the effort.
func (e *estimator) energy(p *cocomo.Profile) float64 {
	f := e.effect(p)
	threat := 1 + f.Threat/(cocomo.LowThreat+e.open.Threat)
	return math.Sqrt((f.Effort*f.Effort + f.Months*f.Months + f.Defects*f.Defects + threat*threat) / 4)
}

// energies returns the energy of the choices under each tuning.
func (s *search) energies(choices ...choice) []float64 {
	profile := s.settled(choices...).Profile()
	energies := make([]float64, len(s.tuned))
	for i := range energies {
		energies[i] = s.tuned[i].energy(profile)
	}
	return energies
}
