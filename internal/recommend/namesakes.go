package recommend

import "precedent/internal/catalog"

// The forest sees a title only through numbers, so jobs of the same name also join the evidence directly.
const (
	fewNamesakes   = 60  // if no more jobs than this have a title or word, all of them join
	namesakeWeight = 0.2 // and share about this weight, against the forest's 1

	leastOwnWeight = 0.1 // a commoner title is made up to this weight
	sampledJobs    = 24  // with so many of its jobs
)

// namesakes lists past jobs by their titles and terms, oldest first.
type namesakes struct {
	catalog         *catalog.Catalog
	byTitle, byTerm catalog.Lists
}

func newNamesakes(c *catalog.Catalog) *namesakes {
	titles := c.JobTitle
	return &namesakes{
		catalog: c,
		byTitle: catalog.NewLists(titles.Count(), func(yield func(int32, int32) bool) {
			for job, number := range titles.Of {
				yield(number, int32(job))
			}
		}),
		byTerm: catalog.NewLists(titles.TermCount(), func(yield func(int32, int32) bool) {
			for job, number := range titles.Of {
				for term := range catalog.Distinct(titles.Terms(number)) {
					yield(term, int32(job))
				}
			}
		}),
	}
}

// add gives weight to the usable jobs that are named like a title.
func (n *namesakes) add(weights *catalog.Tally, title *catalog.Vector, outcomes []outcome) {
	titles := n.catalog.JobTitle
	give := func(job int32, weight float32) {
		if outcomes[job].ratio > 0 {
			cosine := titles.Cosine(title, titles.Of[job])
			weights.Add(job, weight*cosine*cosine)
		}
	}
	giveIfFew := func(jobs []int32) {
		if len(jobs) <= fewNamesakes {
			for _, job := range jobs {
				give(job, namesakeWeight/float32(len(jobs)+leafJobs))
			}
		}
	}
	if closest := n.closest(title); len(closest) > fewNamesakes {
		lacking := float32(leastOwnWeight)
		for job, weight := range weights.All() {
			if titles.Of[job] == title.Number {
				lacking -= weight
			}
		}
		for i := 0; i < sampledJobs && lacking > 0; i++ {
			give(closest[len(closest)-1-i*len(closest)/sampledJobs], lacking/sampledJobs)
		}
	}
	if title.Number > catalog.Blank {
		giveIfFew(n.byTitle.Of(title.Number))
	}
	for term := range catalog.Distinct(title.Terms) {
		giveIfFew(n.byTerm.Of(term))
	}
}

// closest returns the jobs with this very title or, if there are none, those with its rarest term.
func (n *namesakes) closest(title *catalog.Vector) (jobs []int32) {
	if title.Number > catalog.Blank {
		return n.byTitle.Of(title.Number)
	}
	for _, term := range title.Terms {
		if with := n.byTerm.Of(term); jobs == nil || len(with) < len(jobs) {
			jobs = with
		}
	}
	return jobs
}

// likelyType returns the type that jobs named like this mostly had of late, or catalog.Blank.
func (n *namesakes) likelyType(title *catalog.Vector) int32 {
	const looked, leastCosine = 16, 0.5
	c, jobs := n.catalog, n.closest(title)
	jobs = jobs[max(len(jobs)-looked, 0):]
	likeliest, most := catalog.Blank, float32(0)
	votes := map[int32]float32{}
	for _, job := range jobs {
		if cosine := c.JobTitle.Cosine(title, c.JobTitle.Of[job]); cosine >= leastCosine {
			jobType := c.JobType.Of[job]
			if votes[jobType] += cosine; votes[jobType] >= most {
				likeliest, most = jobType, votes[jobType]
			}
		}
	}
	return likeliest
}
