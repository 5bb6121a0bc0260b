package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/search"
	"precedent/internal/source"
	"precedent/internal/store"
)

// Origin is where a project's hours come from.
type Origin = store.Origin

// Report is what one source says about a project.
type Report = store.NamedReport

// PastProject is a project with where its hours come from, and what the firm's rules make of it.
type PastProject struct {
	*history.Project
	Origin
	Records *snapshot.Records
	Suspect *curation.Suspect // nil unless it looks cross-booked
}

// Project returns the project of the history that an ID stands for. It has another ID if that one was
// merged into it, or if all of that one's hours were taken by the offer that it was closed from.
func (s *History) Project(ctx context.Context, id history.ProjectID) (*PastProject, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	past := &PastProject{Project: records.Project(id), Records: records}
	if past.Project == nil {
		claims, err := s.store.ClaimsOn(ctx, id)
		if err != nil {
			return nil, err
		}
		if len(claims) > 0 {
			past.Project = records.Project(claims[0].By)
		}
	}
	if past.Project == nil {
		return nil, fault.New(fault.NotFound, "This project is not in the history. Its import may have been undone.")
	}
	suspects := records.Filtered.Suspects
	i := slices.IndexFunc(suspects, func(suspect curation.Suspect) bool { return suspect.Project == past.ID })
	if i >= 0 {
		past.Suspect = &suspects[i]
	}
	past.Origin, err = s.store.Origin(ctx, past.ID, records.Aliases.Members(past.ID))
	return past, err
}

// change stores a change to the history. The records show it on return, and the estimates soon after.
func (s *History) change(
	ctx context.Context, event history.Event, plan func(reconcile.History) (*reconcile.Outcome, error),
) error {
	if err := s.ledger.Change(ctx, event, plan); err != nil {
		return err
	}
	return s.snapshots.RefreshRecords(ctx)
}

// Likes returns projects that may be the same work as one, which need not be in the history: those that match what
// is typed or, with nothing typed, its namesakes and then its customer's that began nearest to it.
func (s *History) Likes(
	ctx context.Context, project *history.Project, typed string, limit int,
) ([]*history.Project, error) {
	query := search.Query{Text: typed, Limit: limit + 1}
	suggesting := !query.HasWords()
	if suggesting {
		query.Text = fmt.Sprintf("%.200s", project.Name())
	} else if err := s.snapshots.RefreshIndex(ctx); err != nil { // what is sought has often just been imported
		return nil, err
	}
	found, err := s.Search(ctx, query)
	if err != nil {
		return nil, err
	}
	likes := found.Projects
	if suggesting {
		_, theirs := found.Records.Listing.Customer(project.Customer)
		apart := func(p *history.Project) history.Date { return max(p.Date-project.Date, project.Date-p.Date) }
		slices.SortStableFunc(theirs, func(a, b *history.Project) int { return cmp.Compare(apart(a), apart(b)) })
		othersOwn := func(p *history.Project) bool {
			return p.Customer != "" && project.Customer != "" &&
				history.CustomerKey(p.Customer) != history.CustomerKey(project.Customer)
		}
		namesakes := slices.DeleteFunc(slices.Clone(likes), othersOwn)
		likes = slices.Concat(namesakes[:min(len(namesakes), limit/2)], theirs[:min(len(theirs), limit)], likes)
	}
	seen := map[history.ProjectID]bool{project.ID: true}
	likes = slices.DeleteFunc(likes, func(p *history.Project) bool {
		listed := seen[p.ID]
		seen[p.ID] = true
		return listed
	})
	return likes[:min(len(likes), limit)], nil
}

// MergeProjects lets a project count as part of another. With addUp, the hours of different sources
// add up; otherwise they are taken for the same work.
func (s *History) MergeProjects(ctx context.Context, id, into history.ProjectID, addUp bool) error {
	part, err := s.Project(ctx, id)
	if err != nil {
		return err
	}
	whole, err := s.Project(ctx, into)
	if err != nil {
		return err
	}
	event := history.Event{
		Action: history.ProjectsMerged, Project: whole.ID, Subject: part.Name(), Object: whole.Name(),
	}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.Merge(ctx, stored, part.ID, whole.ID, addUp)
	})
}

// SeparateProject takes back the merge of one project.
func (s *History) SeparateProject(ctx context.Context, id history.ProjectID) error {
	whole, err := s.Project(ctx, id)
	if err != nil {
		return err
	}
	event := history.Event{Action: history.ProjectSeparated, Project: id, Subject: whole.Name(), Object: whole.Name()}
	if i := slices.IndexFunc(whole.Reports, func(r Report) bool { return r.Project == id }); i >= 0 {
		event.Subject = whole.Reports[i].Name
	}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.Separate(ctx, stored, id)
	})
}

// TakeHoursFrom chooses the source of a project's actual hours, or source.AllSources.
// With none, the fullest gives them.
func (s *History) TakeHoursFrom(ctx context.Context, id history.ProjectID, from *source.ID) error {
	project, err := s.Project(ctx, id)
	if err != nil {
		return err
	}
	event := history.Event{
		Action: history.HoursChosen, Project: project.ID, Subject: project.Name(), Object: "the fullest source",
	}
	switch i := slices.IndexFunc(project.Reports, func(r Report) bool { return from != nil && r.Source == *from }); {
	case i >= 0:
		event.Object = project.Reports[i].Label
	case from != nil && *from == source.AllSources:
		event.Object = "all sources together"
	case from != nil:
		return fault.New(fault.Conflict, "That source no longer reports this project.")
	}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.TakeHoursFrom(ctx, stored, project.ID, from)
	})
}
