package consolidate

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// pairing sorts the sources' accounts of a project's jobs into sets that are one job each.
type pairing struct {
	jobs      []*job
	leader    []int32       // a disjoint-set forest over jobs, in which the lower index leads
	unplanned map[*job]bool // the firm has said that these were not offered
}

func newPairing(jobs []*job) *pairing {
	p := &pairing{jobs: jobs, leader: make([]int32, len(jobs))}
	for i := range p.leader {
		p.leader[i] = int32(i)
	}
	return p
}

func (p *pairing) find(i int32) int32 {
	for p.leader[i] != i {
		p.leader[i] = p.leader[p.leader[i]]
		i = p.leader[i]
	}
	return i
}

func (p *pairing) join(i, j int32) {
	i, j = p.find(i), p.find(j)
	p.leader[max(i, j)] = min(i, j)
}

// sets returns the accounts of each job, in the order of their first.
func (p *pairing) sets() [][]*job {
	sets, places := make([][]*job, 0, len(p.jobs)), make([]int, len(p.jobs))
	for i, job := range p.jobs {
		if leader := p.find(int32(i)); int(leader) != i {
			sets[places[leader]] = append(sets[places[leader]], job)
			continue
		}
		places[i], sets = len(sets), append(sets, p.jobs[i:i+1:i+1])
	}
	return sets
}

// pair joins the jobs that the firm has paired, those that name one ticket, and those with one title.
func (c *counter) pair(jobs []*job) *pairing {
	p := newPairing(jobs)
	mayPair := func(j *job) bool { return j.origin != jobs[0].origin || j.series != jobs[0].series || c.isRenamed(j) }
	if !slices.ContainsFunc(jobs, mayPair) {
		return p
	}
	places := make(map[history.JobID]int32, len(jobs))
	for i, job := range jobs {
		places[job.id] = int32(i)
	}
	p.unplanned = map[*job]bool{}
	decided := make([]bool, len(jobs))
	for i, job := range jobs {
		pair, paired := c.decisions.pairOf[job.id]
		into, found := places[pair.Into]
		switch {
		case paired && pair.Into == 0:
			p.unplanned[job], decided[i] = true, true
			continue
		case !found && job.ticket != nil:
			into, found = places[job.ticket.target.id]
		}
		if found {
			p.join(int32(i), into)
			decided[i] = true
		}
	}
	byName := c.pairByTitle(p, decided)
	c.pairAsElsewhere(p, byName)
	return p
}

func (c *counter) isRenamed(j *job) bool { return c.name(j.title) != c.fold(j.title) }

// pairByTitle joins namesakes, and returns the jobs of each name. Twins in one source are different jobs,
// so the first of them meets another source's first, and the second its second.
func (c *counter) pairByTitle(p *pairing, decided []bool) map[string][]int32 {
	type spelling struct {
		origin *project
		series source.SeriesID
		title  string
	}
	twins, byName := map[spelling]int{}, map[string][]int32{}
	for i, job := range p.jobs {
		if decided[i] {
			continue
		}
		own, name := spelling{job.origin, job.series, c.fold(job.title)}, c.name(job.title)
		if twin := twins[own]; twin < len(byName[name]) {
			p.join(int32(i), byName[name][twin])
		} else {
			byName[name] = append(byName[name], int32(i))
		}
		twins[own]++
	}
	return byName
}

// pairAsElsewhere applies what the firm decided about the same titles in other projects.
func (c *counter) pairAsElsewhere(p *pairing, byName map[string][]int32) {
	if len(c.decisions.byTitle) == 0 {
		return
	}
	joined := make([]bool, len(p.jobs))
	for i := range p.jobs {
		if leader := p.find(int32(i)); int(leader) != i {
			joined[i], joined[leader] = true, true
		}
	}
	for i, job := range p.jobs {
		if joined[i] || p.unplanned[job] {
			continue
		}
		for _, pair := range c.decisions.byTitle[c.fold(job.title)] {
			others := byName[c.name(pair.IntoTitle)]
			if pair.Into == 0 {
				p.unplanned[job] = true
				break
			}
			if len(others) > 0 && p.jobs[others[0]].origin != job.origin {
				p.join(int32(i), others[0])
				break
			}
		}
	}
}

// joinTwins makes one job of namesakes whose hours come from time entries, which cannot tell them apart.
func (c *counter) joinTwins(p *pairing, givesActual func(*job) bool) {
	collectors := map[string]int32{}
	for i, job := range p.jobs {
		if givesActual(job) && !job.stated.Known && job.booked.Known {
			collectors[c.name(job.title)] = int32(i)
		}
	}
	for i := 0; i < len(p.jobs) && len(collectors) > 0; i++ {
		job := p.jobs[i]
		if collector, found := collectors[c.name(job.title)]; found && !givesActual(job) {
			p.join(int32(i), collector)
		}
	}
}
