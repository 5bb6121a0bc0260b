package firm

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/table"
	"precedent/internal/table/query"
)

// The values of a job's column.
const (
	With    = "with"
	Without = "without"
)

const (
	// nearestInSize is how many of the similar projects a plan looks at.
	nearestInSize = 300
	// sizeFactor is how much larger or smaller a project may be and count as of the offer's size.
	sizeFactor = 1.5
	maxLevers  = 100
)

// Lever is a job or an attribute of an offer that a plan could change.
type Lever struct {
	Name      string // its column
	Job       bool
	Now       string // the attribute's value in the offer, if any
	Optional  bool   // a job that is an option in the offer
	CanChange bool
	// Having is the number of the table's projects that had the job.
	Having int
}

// Savings is an offer as a problem for package plan.
type Savings struct {
	*Table
	Levers []Lever
	// Scaled says that efforts are at the offer's size, as they are whenever that is known.
	Scaled bool
	fixed  []query.Condition
}

// NewSavings makes a table of projects like an offer, with a column for each of its jobs. Its size
// leaves out the optional jobs, so that projects with and without one are otherwise alike.
// Optional jobs and attributes can change; the rest is fixed.
func NewSavings(
	similar []history.Project, offer *history.Project, optional []history.Job, services *service.Catalogue,
) (*Savings, error) {
	jobs := slices.Concat(optional, offer.Jobs)
	outlines := outlinesOf(similar)
	levers := leverJobs(jobs[:min(len(jobs), maxLevers)], outlines, services)
	size := sizeWithout(levers[:min(len(optional), len(levers))], mostlyEstimated(outlines))
	own := size(outlineOf(offer))
	similar, outlines = nearest(similar, outlines, size, own)

	attributes := attributeColumns(outlines)
	sizeColumn := column{"Size without options", table.Number, func(o *outline) string { return positive(size(o)) }}
	columns := slices.Concat([]column{sizeColumn, customerColumn}, attributes)
	firstJob := len(columns)
	var isOption []bool
	for i, l := range levers {
		repeated := slices.ContainsFunc(levers[:i], func(other leverJob) bool { return other.title == l.title })
		if l.title != "" && !repeated {
			columns = append(columns, l.column(jobs[i].Title))
			isOption = append(isOption, i < len(optional))
		}
	}
	past, err := build(similar, outlines, columns)
	if err != nil {
		return nil, err
	}
	s := &Savings{Table: past}
	if own > 0 {
		s.scaleTo(own)
		s.fix(columns[0].name, query.Between(number(own/sizeFactor), number(own*sizeFactor)))
	}
	s.fix(Customer, query.Value(offer.Customer))
	for i, c := range columns[firstJob:] {
		s.addLever(Lever{Name: c.name, Job: true, Optional: isOption[i], CanChange: isOption[i]})
	}
	for _, c := range columns[firstJob-len(attributes) : firstJob] {
		s.addLever(Lever{Name: c.name, Now: c.cell(outlineOf(offer)), CanChange: true})
	}
	return s, nil
}

// scaleTo brings every effort to one size, since differences in size would drown what a single job adds.
func (s *Savings) scaleTo(size float64) {
	scaled := s.Where(func(row table.Row) bool { return row.Values[s.Size] > 0 })
	for i, row := range scaled.Rows {
		scaled.Rows[i].Effort *= size / row.Values[s.Size]
	}
	scaled.Size = table.NoSize
	s.Table.Table, s.Scaled = scaled, true
}

// fix adds a condition, unless no project meets it.
func (s *Savings) fix(name string, term query.Term) {
	condition := query.Condition{Name: name, Terms: []query.Term{term}}
	if term.From != "" && s.meeting(condition) > 0 {
		s.fixed = append(s.fixed, condition)
	}
}

func (s *Savings) meeting(condition query.Condition) int {
	index := s.Index(condition.Name)
	if index < 0 {
		return 0
	}
	allowed, _, _ := condition.Resolve(s.Columns[index]) // a value that does not fit allows nothing
	return len(s.Where(func(row table.Row) bool { return allowed.Contains(row.Values[index]) }).Rows)
}

func (s *Savings) addLever(lever Lever) {
	if lever.Job {
		lever.Having = s.meeting(lever.condition())
	}
	if s.Index(lever.Name) >= 0 {
		s.Levers = append(s.Levers, lever)
	}
}

// condition holds the lever as it is in the offer.
func (l Lever) condition() query.Condition {
	if l.Job {
		return query.Condition{Name: l.Name, Terms: []query.Term{query.Value(With)}}
	}
	return query.Condition{Name: l.Name, Terms: []query.Term{query.Value(l.Now)}}
}

// Query describes the offer, with the levers as they are now set.
func (s *Savings) Query() query.Query {
	q := query.Query{Conditions: slices.Clone(s.fixed)}
	for _, lever := range s.Levers {
		if lever.CanChange {
			q.Conditions = append(q.Conditions, query.Condition{Name: lever.Name, CanChange: true})
		} else if (lever.Job || lever.Now != "") && s.meeting(lever.condition()) > 0 {
			q.Conditions = append(q.Conditions, lever.condition())
		}
	}
	return q
}

// sizeWithout measures a project without the options: in estimated hours, or else in jobs.
func sizeWithout(options []leverJob, inHours bool) func(*outline) float64 {
	return func(o *outline) (size float64) {
		for _, job := range o.jobs {
			switch {
			case slices.ContainsFunc(options, func(l leverJob) bool { return l.matches(job) }):
			case inHours:
				size += job.Estimated.Value
			default:
				size++
			}
		}
		return size
	}
}

// nearest keeps the projects closest to a size, or the first ones if the size is not known.
func nearest(
	projects []history.Project, outlines []*outline, size func(*outline) float64, own float64,
) ([]history.Project, []*outline) {
	order, distances := make([]int, len(projects)), make([]float64, len(projects))
	for i, o := range outlines {
		order[i] = i
		if own > 0 {
			distances[i] = math.Abs(math.Log(size(o) / own))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	kept := make([]history.Project, min(len(order), nearestInSize))
	for i := range kept {
		kept[i] = projects[order[i]]
	}
	return kept, outlinesOf(kept)
}
