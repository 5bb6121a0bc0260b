// Package corpus numbers the names and words of a history, so that estimates can work on
// arrays of small integers instead of on text.
package corpus

import (
	"cmp"
	"slices"
	"sync"

	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/service"
)

// Corpus is a history in numbers. Projects are numbered by date and then by ID, whatever order
// they came in, and jobs consecutively through all projects. It never changes, and is safe for
// concurrent use.
type Corpus struct {
	Projects []*history.Project
	Timeline *Timeline

	// Columns with a value for each project.
	Title                   *service.Titles
	Customer, Contact, Lead *history.Numbering
	Attributes              []Attribute

	// Columns with a value for each job.
	JobTitle  *service.Titles // without their quantities
	JobType   *history.Numbering
	ProjectOf []int32 // the job's project

	firstJob   []int32
	quantities map[int32]history.Quantity // of the jobs that state one
	numbers    map[history.ProjectID]int32
	services   func() *service.Catalogue
}

// Attribute is one of the firm's own columns.
type Attribute struct {
	Name string
	*history.Numbering
}

// New numbers a history. The corpus keeps pointers into the slice.
func New(unordered []history.Project, analyzer service.Analyzer) *Corpus {
	projects := byDate(unordered)
	c := &Corpus{Projects: projects, firstJob: make([]int32, len(projects)+1)}
	c.quantities = map[int32]history.Quantity{}
	for p := range projects {
		c.firstJob[p+1] = c.firstJob[p] + int32(len(projects[p].Jobs))
	}
	c.ProjectOf = make([]int32, c.firstJob[len(projects)])
	for p := range int32(len(projects)) {
		for j := c.firstJob[p]; j < c.firstJob[p+1]; j++ {
			c.ProjectOf[j] = p
		}
	}
	parallel.Do(func() {
		c.JobTitle = service.NewTitles(history.NewNumbering(len(c.ProjectOf), c.splitQuantity), analyzer)
	}, func() {
		c.JobType = history.NewNumbering(len(c.ProjectOf), func(j int32) string { return c.Job(j).Type })
		c.numberProjects(analyzer)
		c.Timeline = newTimeline(projects)
	})
	c.services = sync.OnceValue(func() *service.Catalogue { return service.NewCatalogue(c.JobTitle, projects) })
	return c
}

// splitQuantity notes a job's quantity, and returns the rest of its title.
func (c *Corpus) splitQuantity(job int32) string {
	quantity, title := service.SplitQuantity(c.Job(job).Title)
	if quantity.Known() {
		c.quantities[job] = quantity
	}
	return title
}

// Quantity returns the quantity that a job's title states. It is zero for most.
func (c *Corpus) Quantity(job int32) history.Quantity { return c.quantities[job] }

// Services returns the history's services, which number projects and jobs as the corpus does.
// The first call finds them.
func (c *Corpus) Services() *service.Catalogue { return c.services() }

func byDate(projects []history.Project) []*history.Project {
	ordered := make([]*history.Project, len(projects))
	for p := range projects {
		ordered[p] = &projects[p]
	}
	slices.SortFunc(ordered, func(a, b *history.Project) int {
		if dayA, dayB := day(a), day(b); dayA != dayB {
			return cmp.Compare(dayA, dayB)
		}
		return cmp.Or(cmp.Compare(a.Lot(), b.Lot()), cmp.Compare(a.Key, b.Key))
	})
	return ordered
}

func (c *Corpus) numberProjects(analyzer service.Analyzer) {
	projects, count := c.Projects, len(c.Projects)
	titles := history.NewNumbering(count, func(p int32) string { return projects[p].Title })
	c.Title = service.NewTitles(titles, analyzer)
	c.Customer = history.NewNumbering(count, func(p int32) string { return projects[p].Customer })
	c.Contact = history.NewNumbering(count, func(p int32) string { return projects[p].Contact })
	c.Lead = history.NewNumbering(count, func(p int32) string { return projects[p].Lead })
	for _, name := range history.CommonAttributes(projects) {
		values := history.NewNumbering(count, func(p int32) string {
			return history.AttributeValue(projects[p].Attributes, name)
		})
		if values.Count() > 2 && values.Count() <= count { // one value for all, or one each, tells nothing
			c.Attributes = append(c.Attributes, Attribute{name, values})
		}
	}
	c.numbers = make(map[history.ProjectID]int32, count)
	for p := range projects {
		c.numbers[projects[p].ID] = int32(p)
	}
}

// Jobs returns the numbers of a project's jobs: from first up to, but without, end.
func (c *Corpus) Jobs(project int32) (first, end int32) {
	return c.firstJob[project], c.firstJob[project+1]
}

// Job returns the job with this number.
func (c *Corpus) Job(job int32) *history.Job {
	project := c.ProjectOf[job]
	return &c.Projects[project].Jobs[job-c.firstJob[project]]
}

// Number returns the number of the project with this ID.
func (c *Corpus) Number(id history.ProjectID) (project int32, found bool) {
	project, found = c.numbers[id]
	return project, found
}

// JobNumber returns the number of a past job.
func (c *Corpus) JobNumber(past history.PastJob) (job int32, found bool) {
	project, found := c.numbers[past.Project]
	if !found {
		return 0, false
	}
	i := slices.IndexFunc(c.Projects[project].Jobs, func(job history.Job) bool { return job.ID == past.Job })
	return c.firstJob[project] + int32(i), i >= 0
}

// Labels are the numbers of the names on a project or an offer.
type Labels struct {
	Title, Customer, Contact, Lead int32
	Attributes                     []int32
}

// LabelsOf returns the names on a past project.
func (c *Corpus) LabelsOf(project int32) Labels {
	labels := Labels{
		Title: c.Title.Of[project], Customer: c.Customer.Of[project], Contact: c.Contact.Of[project],
		Lead: c.Lead.Of[project],
	}
	for _, attribute := range c.Attributes {
		labels.Attributes = append(labels.Attributes, attribute.Of[project])
	}
	return labels
}

// AttributeValues returns the numbers of an offer's values, in the order of Attributes.
func (c *Corpus) AttributeValues(attributes []history.Attribute) []int32 {
	values := make([]int32, len(c.Attributes))
	for a, column := range c.Attributes {
		for _, attribute := range attributes {
			if history.Fold(attribute.Name) == history.Fold(column.Name) {
				values[a] = column.Number(attribute.Value)
			}
		}
	}
	return values
}

// SizeOf returns a project's size in hours: as stated, or else the sum of the estimates, where a job
// without one counts at its actual hours. It is 0 if unknown.
func SizeOf(project *history.Project) float64 {
	if project.Size.Positive() {
		return project.Size.Value
	}
	hours := 0.0
	for i := range project.Jobs {
		hours += max(project.Jobs[i].Estimated.Or(project.Jobs[i].Actual).Value, 0)
	}
	return hours
}
