package service

import (
	"iter"
	"sync"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/history"
)

// Catalogue is a firm's services: those that its history shows, joined with the starter catalogue and with its own
// edits. It never changes, and is safe for concurrent use.
// It refers to projects by their indexes in the list that it was made from, and to jobs by their rows in its titles.
type Catalogue struct {
	titles    *Titles
	past      []*history.Project
	serviceOf []ID    // by title
	uses      []int32 // by title

	glossary *glossary
	groups   map[curation.ServiceKey]*group
	groupOf  map[ID]*group
	holders  map[*catalogue.Service]*group // of each starter entry
	listing  func() *listing

	common []Wording
	byTerm map[int32][]*Wording // the common titles that have a term
	byKey  map[string]ID        // the services of the common titles, by spelling key

	projects [][]int32 // by service, ascending
	services []ID      // each project's distinct ones, project after project
	starts   []int32   // where each project begins in services, and where the last ends
}

// Learn finds the services in projects, which are best given oldest first. Without projects,
// the catalogue compares titles by their words alone.
func Learn(projects []history.Project, analyzer Analyzer) *Catalogue {
	var titles []string
	pointers := make([]*history.Project, len(projects))
	for p := range projects {
		pointers[p] = &projects[p]
		for _, job := range projects[p].Jobs {
			titles = append(titles, WithoutQuantity(job.Title))
		}
	}
	numbering := history.NewNumbering(len(titles), func(job int32) string { return titles[job] })
	return NewCatalogue(NewTitles(numbering, analyzer), pointers)
}

// NewCatalogue is Learn for titles that are analysed already: those of all jobs without their quantities, project
// after project.
func NewCatalogue(titles *Titles, projects []*history.Project) *Catalogue {
	c := &Catalogue{
		titles: titles, past: projects, serviceOf: make([]ID, titles.Count()), uses: make([]int32, titles.Count()),
		glossary: newGlossary(titles),
	}
	for _, number := range titles.Of {
		c.uses[number]++
	}
	c.common = clusterCommon(titles, projects, c.uses)
	var mentions []mention
	note := func(w *Wording) {
		c.serviceOf[w.Number] = w.Service
		if m := (mention{w.Number, c.glossary.assigned(w), c.glossary.starter(w.Text)}); m != (mention{title: w.Number}) {
			mentions = append(mentions, m)
		}
	}
	for i := range c.common {
		note(&c.common[i])
	}
	c.indexCommon()
	for number := history.Blank + 1; int(number) < titles.Count(); number++ {
		if !c.serviceOf[number].Known() {
			rare := titles.wording(titles.Spelling(number), titles.Numbered(number))
			rare.Service = c.classify(&rare)
			note(&rare)
		}
	}
	c.join(mentions)
	c.indexCommon()
	c.listing = sync.OnceValue(c.list)
	return c
}

// indexCommon indexes the common titles under the services that they have now.
func (c *Catalogue) indexCommon() {
	c.byTerm, c.byKey = map[int32][]*Wording{}, map[string]ID{}
	for i := range c.common {
		c.addCommon(&c.common[i])
	}
}

func (c *Catalogue) addCommon(w *Wording) {
	w.Service = c.serviceOf[w.Number]
	for term := range Distinct(w.Terms) {
		c.byTerm[term] = append(c.byTerm[term], w)
	}
	if _, taken := c.byKey[w.key]; !taken && w.key != "" {
		c.byKey[w.key] = w.Service
	}
}

// classify returns the service of the title that a rare or unseen one reads the same as, or else its own number.
// It applies the rules of readSame through indexes.
func (c *Catalogue) classify(w *Wording) ID {
	if plain, remarked := withoutRemark(w.Text); remarked {
		if number := c.titles.Number(plain); number > history.Blank && c.serviceOf[number].Known() {
			return c.serviceOf[number]
		}
	}
	for _, key := range [...]string{w.key, w.plainKey} {
		if id, found := c.byKey[key]; found {
			return id
		}
	}
	id, best := ID(w.Number), float32(sameCosine)
	for term := range Distinct(w.Terms) {
		// cosine² ≤ Σ weight² over the shared terms, so one of them has weight² ≥ sameCosine² / terms.
		weight := c.titles.IDF(term) * w.InverseNorm
		if weight*weight*float32(len(w.Terms)) < sameCosine*sameCosine {
			continue
		}
		for _, common := range c.byTerm[term] {
			if cosine := c.titles.Cosine(&w.Title, &common.Title); cosine > best && !addsAJob(w, common) {
				id, best = common.Service, cosine
			}
		}
	}
	return id
}

func (c *Catalogue) listProjects() {
	c.projects = make([][]int32, c.titles.Count())
	c.services = make([]ID, 0, len(c.titles.Of))
	c.starts = make([]int32, 1, len(c.past)+1)
	for p, numbers := range byProject(c.titles, c.past) {
		for _, number := range numbers {
			if id := c.serviceOf[number]; id.Known() && !endsWith(c.projects[id], p) {
				c.projects[id] = append(c.projects[id], p)
				c.services = append(c.services, id)
			}
		}
		c.starts = append(c.starts, int32(len(c.services)))
	}
}

func endsWith(projects []int32, project int32) bool {
	return len(projects) > 0 && projects[len(projects)-1] == project
}

// byProject yields each project's index, and the numbers of its jobs' titles.
func byProject(titles *Titles, projects []*history.Project) iter.Seq2[int32, []int32] {
	return func(yield func(int32, []int32) bool) {
		rest := titles.Of
		for p, project := range projects {
			if !yield(int32(p), rest[:len(project.Jobs)]) {
				return
			}
			rest = rest[len(project.Jobs):]
		}
	}
}

// All yields every service.
func (c *Catalogue) All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id, projects := range c.projects {
			if len(projects) > 0 && !yield(ID(id)) {
				return
			}
		}
	}
}

// OfJob returns the service of a past job.
func (c *Catalogue) OfJob(job int32) ID { return c.serviceOf[c.titles.Of[job]] }

// OfTitle returns the service of the title with this number.
func (c *Catalogue) OfTitle(title int32) ID { return c.serviceOf[title] }

// OfProject returns the distinct services of a past project. Callers must not change them.
func (c *Catalogue) OfProject(project int32) []ID {
	return c.services[c.starts[project]:c.starts[project+1]:c.starts[project+1]]
}

// Projects returns the projects that had a service, ascending. Callers must not change them.
func (c *Catalogue) Projects(id ID) []int32 {
	if !id.Known() {
		return nil
	}
	return c.projects[id]
}

// Past returns the projects that the catalogue was made from. Callers must not change them.
func (c *Catalogue) Past() []*history.Project { return c.past }
