package running

import (
	"context"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// namesAtRisk returns the folded names and keys of the imported projects that are at risk. A tracker's "Folder / Name"
// is there by its parts too.
func namesAtRisk(imported []*Project) map[string]bool {
	names := map[string]bool{}
	for _, p := range imported {
		if p.Standing() >= HeadingOver {
			for _, name := range append(strings.SplitN(p.Title, " / ", 2), p.Title, p.Key) {
				names[history.Fold(name)] = true
			}
		}
	}
	return names
}

// twinsOf returns the projects of the history that are surely the work of an offer at risk that nobody has linked.
// Only a namesake can be, which spares nearly all offers the trial closing.
func (s *Running) twinsOf(ctx context.Context, f *firm, o *offer.Offer, p *Project) ([]history.ProjectID, error) {
	if p.ID != 0 || p.Standing() < HeadingOver || !f.atRisk[history.Fold(o.Title)] {
		return nil, nil
	}
	closing, err := s.offers.Closing(ctx, o, f.Records)
	if closing == nil {
		return nil, err
	}
	var twins []history.ProjectID
	for _, report := range closing.SameWork {
		twins = append(twins, f.Aliases.Project(report.Project))
	}
	return twins, nil
}

// withoutTwins leaves one of an offer and an imported project that are the same work. As in the history, it is the
// one with more hours worked, or else the offer.
func withoutTwins(projects []*Project) []*Project {
	repeated := map[*Project]bool{}
	for _, won := range projects {
		for _, id := range won.twins {
			switch i := slices.IndexFunc(projects, func(p *Project) bool { return p.Offer == 0 && p.ID == id }); {
			case i < 0:
			case offer.RoundHours(projects[i].Worked) > offer.RoundHours(won.Worked):
				repeated[won] = true
			default:
				repeated[projects[i]] = true
			}
		}
	}
	return slices.DeleteFunc(projects, func(p *Project) bool { return repeated[p] })
}
