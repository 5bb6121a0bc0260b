package recommend

import (
	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
)

// The likeness of two titles is their cosine, or at least sameLikeness if they are one service.
const (
	sameLikeness  = 0.9
	closeLikeness = 0.6
	// A title counts from looseLikeness on. If none reaches that, those near the best count, down to leastLikeness.
	looseLikeness = 0.3
	leastLikeness = 0.15
	nearBest      = 0.7
	// A title that is mostly made of words that the firm has never used needs more than one word in common by chance.
	foreignLikeness = 0.35

	mostWordings = 100 // of one service, the newest
)

// keptMatches is for how many job titles a model keeps their matches, at about 300 bytes each.
const keptMatches = 2000

// titleMatch is what the past titles have for a job's title. It is shared, and must not be changed.
type titleMatch struct {
	nearest    []corpus.Scored // by their cosine
	alike      []corpus.Scored // those that are really like it, with their likeness, the most alike first
	likelyType int32
}

func (n *titleIndex) match(text string) titleMatch {
	return n.matches.Memo(text, func(text string) titleMatch {
		title := n.corpus.JobTitle.Read(text)
		nearest := n.nearest(&title)
		alike := n.alike(text, nearest)
		return titleMatch{nearest, alike, n.likelyType(alike)}
	})
}

// alike returns the wordings of a title's service, and those of its nearest titles that are no other service.
func (n *titleIndex) alike(text string, nearest []corpus.Scored) []corpus.Scored {
	services, titles := n.corpus.Services(), n.corpus.JobTitle
	wording, best := services.Read(text), corpus.NewTopK(mostWordings)
	if wording.Service.Known() {
		others := n.wordings.Of(int32(wording.Service))
		for i, title := range others {
			if i == 0 || i >= len(others)-mostWordings || title == wording.Number || title == int32(wording.Service) {
				best.Add(title, max(titles.CosineTo(&wording.Title, title), sameLikeness))
			}
		}
	}
	least := float32(leastLikeness)
	if titles.UnseenShare(&wording.Title) > 0.5 {
		least = foreignLikeness
	}
	for _, title := range nearest {
		other := services.OfTitle(title.Number)
		near := title.Score >= max(least, min(looseLikeness, nearBest*nearest[0].Score))
		near = near && (title.Score >= closeLikeness || !titles.ByChance(wording, title.Number))
		if near && other != wording.Service && !services.Distinct(wording.Service, other) {
			best.Add(title.Number, title.Score)
		}
	}
	return best.Sorted()
}

func newWordings(c *corpus.Corpus) corpus.Lists {
	return corpus.NewLists(c.JobTitle.Count(), func(yield func(int32, int32) bool) {
		for title := range int32(c.JobTitle.Count()) {
			yield(int32(max(c.Services().OfTitle(title), service.Untitled)), title)
		}
	})
}

// likelyType returns the type that jobs of some titles mostly had of late, or history.Blank.
func (n *titleIndex) likelyType(titles []corpus.Scored) int32 {
	const looked, leastCosine, nearTheBest = 5, 0.4, 0.8
	likeliest, most := history.Blank, float32(0)
	votes := map[int32]float32{}
	for _, title := range titles {
		if title.Score < max(leastCosine, titles[0].Score*nearTheBest) {
			break
		}
		jobs := n.jobs.Of(title.Number)
		for _, job := range jobs[max(len(jobs)-looked, 0):] {
			if jobType := n.corpus.JobType.Of[job]; jobType > history.Blank {
				if votes[jobType] += title.Score; votes[jobType] >= most {
					likeliest, most = jobType, votes[jobType]
				}
			}
		}
	}
	return likeliest
}

// TypeOf returns the type that a title's service mostly has, or "" if no past title is close to it.
func (m *Model) TypeOf(text string) string {
	match := m.titleIndex.match(m.Services().Familiar(service.WithoutQuantity(text)))
	if len(match.alike) == 0 || match.alike[0].Score < closeLikeness {
		return ""
	}
	return m.corpus.JobType.Spelling(match.likelyType)
}
