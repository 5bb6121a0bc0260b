package snapshot

import (
	"cmp"
	"slices"
	"sync"

	"precedent/internal/corpus"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/search"
	"precedent/internal/service"
)

// analysis is what records work out when it is first asked for. It takes far less time than a model, which builds on
// it, so an edit of the catalogue shows at once.
type analysis struct {
	analyzer func() *search.Analyzer
	corpus   func() *corpus.Corpus
	services func() *search.Services
	misspelt func() []search.Merger
}

func (r *Records) prepareAnalysis() {
	r.analyzer = sync.OnceValue(func() *search.Analyzer { return search.NewAnalyzer(r.Evidence, r.Rules.Services) })
	r.corpus = sync.OnceValue(func() *corpus.Corpus { return corpus.New(r.Evidence, r.analyzer()) })
	r.services = sync.OnceValue(func() *search.Services { return search.NewServices(r.Catalogue().List()) })
	r.misspelt = sync.OnceValue(func() []search.Merger {
		return slices.DeleteFunc(slices.Clone(r.Names.JobMergers()), func(m search.Merger) bool {
			into := r.Catalogue().Find(m.Into.Name)
			return into == nil || into == r.Catalogue().Find(m.From.Name)
		})
	})
}

// Catalogue returns the firm's services. Its List and Find describe them.
func (r *Records) Catalogue() *service.Catalogue { return r.corpus().Services() }

// SearchServices returns the services, hidden ones too, that have a word beginning with each typed word.
func (r *Records) SearchServices(typed string) []*service.Service { return r.services().Search(typed) }

// Misspelt returns the job titles that look like a typo of another service's.
func (r *Records) Misspelt() []search.Merger { return r.misspelt() }

// JobTitles completes the title of a job: from the history first, and then from the rest of the catalogue.
func (r *Records) JobTitles(typed string, limit int) []search.JobTitle {
	titles, offered := r.Names.JobTitles(typed, limit), map[*service.Service]bool{}
	for i := range titles {
		if len(titles) == limit && len(r.Rules.Services) == 0 {
			break
		}
		if found := r.Catalogue().Find(titles[i].Title); found != nil {
			titles[i].Type, offered[found] = typeOf(found, titles[i].Type), true
		}
	}
	if len(titles) == limit {
		return titles
	}
	skip := func(s *service.Service) bool { return offered[s] }
	return append(titles, r.services().Complete(typed, limit-len(titles), skip)...)
}

// TypeOf returns the type of a job with this title: that which the firm has given its service, or else that which jobs
// of this title, or of like titles, mostly have, or else the starter catalogue's. It may be "".
func (r *Records) TypeOf(title string, model *recommend.Model) string {
	usual := r.Names.TypeOf(title)
	if usual == "" {
		usual = model.TypeOf(title)
	}
	if found := r.Catalogue().Find(title); found != nil {
		return typeOf(found, usual)
	}
	return usual
}

// typeOf chooses between a service's type and that which past jobs of one title had.
func typeOf(s *service.Service, usual string) string {
	if s.Type != s.Found.Type {
		return s.Type
	}
	return cmp.Or(usual, s.Type)
}

// UnitOf returns the unit in which a title's service is counted, or "".
func (r *Records) UnitOf(title string) string {
	if found := r.Catalogue().Find(title); found != nil {
		return found.Unit
	}
	return ""
}

// PeriodOf returns how often a title's service is charged.
func (r *Records) PeriodOf(title string) offer.Period {
	if found := r.Catalogue().Find(title); found != nil {
		return found.Period
	}
	return offer.Once
}
