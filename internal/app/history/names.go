package history

import (
	"context"
	"errors"
	"slices"
	"strings"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/store"
	"precedent/internal/words"
)

// names is a kind of name that can be merged.
type names struct {
	merges func(*curation.Rules) *curation.Merges
	// follow joins or parts the projects or jobs that have some of these names.
	follow func(context.Context, reconcile.History, []string) (*reconcile.Outcome, error)
}

var (
	customerNames = names{func(r *curation.Rules) *curation.Merges { return &r.Customers }, reconcile.FollowCustomers}
	jobNames      = names{func(r *curation.Rules) *curation.Merges { return &r.Jobs }, reconcile.FollowJobs}
)

// changeNames edits merges of the event's subject, and lets the history follow.
func (s *History) changeNames(
	ctx context.Context, kind names, event history.Event, edit func(*curation.Merges) error,
) error {
	var affected []string
	editRules := func(rules *curation.Rules) error {
		merges := kind.merges(rules)
		before := merges.Spellings(event.Subject)
		err := edit(merges)
		affected = slices.Concat(before, merges.Spellings(event.Subject))
		return err
	}
	err := s.store.ChangeNames(ctx, editRules,
		s.ledger.Logged(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
			return kind.follow(ctx, stored, affected)
		}))
	if err != nil {
		return err
	}
	return s.snapshots.RefreshRecords(ctx)
}

func (s *History) mergeNames(ctx context.Context, kind names, action history.Action, merge curation.Merge) error {
	event := history.Event{Action: action, Subject: history.Tidy(merge.Spelling), Object: history.Tidy(merge.Name)}
	return s.changeNames(ctx, kind, event, func(merges *curation.Merges) error { return merges.Add(merge) })
}

func (s *History) separateName(ctx context.Context, kind names, action history.Action, spelling string) error {
	return s.changeNames(ctx, kind, history.Event{Action: action, Subject: history.Tidy(spelling)},
		func(merges *curation.Merges) error {
			if merges.Name(spelling) == spelling {
				return fault.New(fault.Conflict, "That name is no longer merged with another.")
			}
			merges.Remove(spelling)
			return nil
		})
}

// MergeCustomers lets one name stand for another spelling of a customer. Their projects of one name become one.
func (s *History) MergeCustomers(ctx context.Context, merge curation.Merge) error {
	// A mistyped name would seem to work and do nothing.
	_, err := s.store.Customer(ctx, merge.Spelling)
	if errors.Is(err, store.ErrNoCustomer) && history.Tidy(merge.Spelling) != "" {
		return fault.New(fault.Invalid, "There is no customer %s.", words.Quoted(merge.Spelling))
	}
	return s.mergeNames(ctx, customerNames, history.CustomersMerged, merge)
}

// SeparateCustomer undoes one merge of customers.
func (s *History) SeparateCustomer(ctx context.Context, spelling string) error {
	return s.separateName(ctx, customerNames, history.CustomerSeparated, spelling)
}

// MergeJobs lets one title stand for another spelling of a job. In a project that has both, they become one job.
func (s *History) MergeJobs(ctx context.Context, merge curation.Merge) error {
	if err := s.mustOccur(ctx, "job", merge.Spelling, func(job *history.Job) string { return job.Title }); err != nil {
		return err
	}
	return s.mergeNames(ctx, jobNames, history.JobsMerged, merge)
}

// SeparateJob undoes one merge of job titles.
func (s *History) SeparateJob(ctx context.Context, spelling string) error {
	return s.separateName(ctx, jobNames, history.JobSeparated, spelling)
}

// KeepApart stops a merge from being suggested.
func (s *History) KeepApart(ctx context.Context, merge curation.Merge) error {
	event := history.Event{
		Action: history.KeptApart, Subject: history.Tidy(merge.Spelling), Object: history.Tidy(merge.Name),
	}
	return s.changeRules(ctx, event, func(rules *curation.Rules) error { return rules.KeepApart(merge) })
}

// AddSynonyms adds a line of phrases that mean the same.
func (s *History) AddSynonyms(ctx context.Context, line string) error {
	event := history.Event{Action: history.SynonymsAdded, Subject: history.Tidy(line)}
	return s.changeRules(ctx, event, func(rules *curation.Rules) error { return rules.Synonyms.Add(line) })
}

// RemoveSynonyms removes the one line that has these phrases.
func (s *History) RemoveSynonyms(ctx context.Context, phrases []string) error {
	event := history.Event{Action: history.SynonymsRemoved, Subject: strings.Join(phrases, ", ")}
	return s.changeRules(ctx, event, sure(func(rules *curation.Rules) { rules.Synonyms.Remove(phrases) }))
}
