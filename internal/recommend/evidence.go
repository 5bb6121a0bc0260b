package recommend

import (
	"crypto/sha256"
	"fmt"
)

// keptEvidence is for how many jobs a model keeps their evidence, at about 3 kB each.
const keptEvidence = 2000

// keptProjects is for how many drafts it keeps the most similar projects, at 1 kB each.
const keptProjects = 200

// evidence is what history has for one job. Finding it is most of the work of a proposal.
type evidence struct {
	pattern    pattern
	precedents []precedent
}

// evidenceFor keeps what the forest finds. That depends neither on the size nor on the other jobs, so an edit finds
// the evidence of one job at most.
func (m *Model) evidenceFor(q *question, job *askedJob, own float64) evidence {
	find := func(string) *evidence {
		general := m.patternFor(q, job, own)
		if q.figuresOnly && general.Regression && len(job.pinned) == 0 {
			return &evidence{pattern: *general}
		}
		found := m.findPrecedents(q, job, general.neighbours)
		general.neighbours = nil
		return &evidence{*general, found}
	}
	if m.paper != nil || q.figuresOnly {
		return *find("")
	}
	key := fmt.Sprintf("%s%q%q%v%v%t", q.key, job.Title, job.Type, own, job.pinned, job.OnlyPinned)
	if job.byQuantity() {
		key += "in " + job.Quantity.Unit
	}
	return *m.evidence.Memo(key, find)
}

// projectKey stands for all that a draft says of its project, but for its jobs and its size.
func projectKey(d *Draft) string {
	texts := []string{d.Title, d.Customer, d.Contact, d.Lead}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%d%v%v", texts, d.Attributes, d.Date, d.IgnoredProjects, d.IgnoredJobs))
	return string(sum[:])
}
