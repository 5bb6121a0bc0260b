package offers

import (
	"context"
	"math"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// Moves are the numbers that moved last, and why.
type Moves struct {
	Cause    string
	Jobs     []Move
	From, To float64 // the size, if it moved; both are 0 otherwise
}

// Move is one proposal before and after. Its hours are unknown where it had none.
type Move struct {
	Line     int
	From, To history.Hours
}

// Of returns the move of a line, if it has one.
func (m Moves) Of(line int) (Move, bool) {
	i, found := slices.BinarySearchFunc(m.Jobs, line, func(move Move, line int) int { return move.Line - line })
	if !found {
		return Move{}, false
	}
	return m.Jobs[i], true
}

// Moves returns what the last edit did to the proposals or, if history has moved them since, what that did.
func (a *Advised) Moves() Moves {
	now := a.figures()
	before, cause := a.Offer.LastMove(a.Snapshot.Version, now)
	if cause == "" || !a.Offer.Editable() {
		return Moves{}
	}
	moves := Moves{Cause: cause}
	for i, job := range a.Offer.Jobs {
		typical, existed := before.Typical[job.ID]
		if from := a.rounded(typical); existed && from != a.Typical(i) {
			moves.Jobs = append(moves.Jobs, Move{i, from, a.Typical(i)})
		}
	}
	const noticeable = 0.02
	if before.Factor > 0 && now.Factor > 0 && math.Abs(now.Factor/before.Factor-1) > noticeable {
		moves.From, moves.To = before.Size, now.Size
	}
	return moves
}

// MovedBy returns what last moved the accepted proposal of line i, or "" if that is not known.
func (a *Advised) MovedBy(i int, moves Moves) string {
	if _, moved := moves.Of(i); moved {
		return moves.Cause
	}
	return a.Offer.Jobs[i].MovedBy
}

func (a *Advised) figures() offer.Figures {
	figures := offer.Figures{Size: a.Advice.Size.Hours, Typical: make(map[offer.JobID]float64, len(a.Proposals))}
	if a.Advice.Size.Usual > 0 {
		figures.Factor = a.Advice.Size.Factor
	}
	for i, proposal := range a.Proposals {
		switch job := &a.Offer.Jobs[i]; {
		case proposal != nil:
			figures.Typical[job.ID] = proposal.P50
		case job.Estimable():
			figures.Typical[job.ID] = 0
		}
	}
	return figures
}

// figuresOf returns an offer's figures as they stand, which its trail mostly knows.
func (s *Offers) figuresOf(ctx context.Context, learned *snapshot.Snapshot, o *offer.Offer) (offer.Figures, error) {
	if trail := &o.Trail; trail.Edition > 0 && trail.Edition == o.Edition && trail.History == learned.Version {
		return trail.After, nil
	}
	advised, err := s.adviseFrom(ctx, learned, o)
	if err != nil {
		return offer.Figures{}, err
	}
	return advised.figures(), nil
}

// follow notes in an offer's trail what a change has done to its figures.
func (s *Offers) follow(
	ctx context.Context, learned *snapshot.Snapshot, o *offer.Offer, change offer.Change, before offer.Figures,
) error {
	advised, err := s.adviseFrom(ctx, learned, o)
	if err == nil {
		o.Follow(change, learned.Version, before, advised.figures())
	}
	return err
}

// keepFactor lets a size that the lead has set grow and shrink with the jobs, so that the other jobs keep their
// proposals. Without a known job there is no factor to keep, and the size is automatic again.
func keepFactor(learned *snapshot.Snapshot, o *offer.Offer, factor float64) {
	if !o.Size.Known {
		return
	}
	size := sizeOf(learned, o)
	if size.Usual == 0 || factor == 0 {
		o.Size = history.Hours{}
	} else if kept := size.At(factor); math.Abs(kept/o.Size.Value-1) > 1e-9 {
		o.Size = history.HoursOf(kept) // even above what can be typed, or a slip that is corrected would lose the factor
	}
}

func sizeOf(learned *snapshot.Snapshot, o *offer.Offer) recommend.Size {
	draft, _ := advice.DraftFromOffer(o)
	return learned.Model.Size(learned.Merged(draft))
}
