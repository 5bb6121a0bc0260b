package cocomo

import (
	"math"
	"math/rand/v2"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/query"
)

const (
	// MinRows is the fewest projects to calibrate A on, and rowsForExponent to calibrate B too.
	MinRows         = 5
	rowsForExponent = 10
	resamples       = 200
	// usualShares is into how many equal shares the table's ratings of a driver are cut at most.
	usualShares = 50
)

// Calibration is the model with A and B fitted to a table.
type Calibration struct {
	Model
	Rows         int    `json:"rows"`
	SizeColumn   string `json:"size"` // the table's columns, whose units the model now has
	EffortColumn string `json:"effort"`
	// Rated names the drivers that the table has. It counts as nominal in the others.
	Rated []string `json:"rated"`
	// MdMRE is the median relative error on each project when calibrated on the others.
	// PublishedMdMRE is that of Published, and is only of use if the units are the same.
	MdMRE          float64 `json:"mdmre"`
	PublishedMdMRE float64 `json:"published_mdmre"`
	// Plausible are fits to resamples of the table: how far A and B are left open by it.
	Plausible []Model `json:"-"`

	// Sizes are the least and the greatest of the table.
	Sizes query.Span `json:"-"`
	// Caution names the table's rows that may distort the fit, if the caller has looked for any.
	Caution string `json:"-"`

	ratios []float64 // actual / estimate for each project left out, ascending
	// usual has each driver's ratings in the table, a common one as often as its share demands.
	usual [CostDriverCount][]query.Span
}

// point is a project in the regression of y = ln effort − ln(what the ratings explain) on x = ln size.
type point struct{ x, y float64 }

// sums are what that regression needs. A point can be taken out again, so leaving each out in turn is linear.
type sums struct{ n, x, y, xx, xy float64 }

func (s sums) with(p point, weight float64) sums {
	return sums{s.n + weight, s.x + weight*p.x, s.y + weight*p.y, s.xx + weight*p.x*p.x, s.xy + weight*p.x*p.y}
}

// fit keeps the published exponent where the rows are too few or too alike in size to tell
// another, and where they would have effort fall as size grows.
func (s sums) fit() Model {
	b := Published.B
	if variance := (s.xx - s.x*s.x/s.n) / s.n; s.n >= rowsForExponent && variance > 0.01 {
		if slope := (s.xy - s.x*s.y/s.n) / s.n / variance; slope > 0 {
			b = slope
		}
	}
	return Model{A: math.Exp((s.y - b*s.x) / s.n), B: b}
}

// Calibrate fits A and B to the projects of a table whose size is known.
func Calibrate(past *table.Table) (*Calibration, error) {
	if past.Size == table.NoSize {
		return nil, fault.New(fault.Invalid,
			"Calibrating COCOMO needs a size column, and the table has none. Choose one.")
	}
	past = past.Where(func(row table.Row) bool { return row.Values[past.Size] > 0 })
	if len(past.Rows) < MinRows {
		return nil, fault.New(fault.Invalid,
			"Calibrating COCOMO needs at least %d past projects with a size and an effort; there are %d.",
			MinRows, len(past.Rows))
	}
	c := &Calibration{Rows: len(past.Rows), SizeColumn: past.Columns[past.Size].Name, EffortColumn: past.Effort}
	projects, sizes := c.projects(past), past.Values(past.Size)
	c.Sizes = query.Span{Low: slices.Min(sizes), High: slices.Max(sizes)}
	for d := range c.usual {
		c.usual[d] = usualRatings(projects, d)
	}
	var all sums
	points := make([]point, len(projects))
	for i, project := range projects {
		points[i] = point{math.Log(project.Size), math.Log(past.Rows[i].Effort / Model{A: 1}.Effort(project))}
		all = all.with(points[i], 1)
	}
	c.Model, c.Plausible = all.fit(), resample(points)
	var heldOut, published []float64
	for i, project := range projects {
		heldOut = append(heldOut, all.with(points[i], -1).fit().Effort(project))
		published = append(published, Published.Effort(project))
		c.ratios = append(c.ratios, past.Rows[i].Effort/heldOut[i])
	}
	slices.Sort(c.ratios)
	c.MdMRE = stats.MdMRE(heldOut, past.Efforts())
	c.PublishedMdMRE = stats.MdMRE(published, past.Efforts())
	return c, nil
}

// usualRatings returns evenly spaced quantiles of a driver's ratings, or the only one.
func usualRatings(projects []Project, d int) []query.Span {
	ratings := make([]float64, len(projects))
	for i, project := range projects {
		ratings[i] = float64(min(max(project.Ratings[d], Drivers[d].Lowest), Drivers[d].Highest))
	}
	slices.Sort(ratings)
	usual := make([]query.Span, min(len(ratings), usualShares))
	for i := range usual {
		rating := ratings[(2*i+1)*len(ratings)/(2*len(usual))]
		usual[i] = query.Span{Low: rating, High: rating}
	}
	if usual[0] == usual[len(usual)-1] {
		return usual[:1]
	}
	return usual
}

func resample(points []point) []Model {
	random := rand.New(rand.NewPCG(uint64(len(points)), 0xc0c0))
	models := make([]Model, resamples)
	for i := range models {
		var drawn sums
		for range points {
			drawn = drawn.with(points[random.IntN(len(points))], 1)
		}
		models[i] = drawn.fit()
	}
	return models
}

// projects reads the rows' sizes and ratings, and notes which drivers are rated.
func (c *Calibration) projects(past *table.Table) []Project {
	columns := driverColumns(past)
	c.Rated = []string{}
	projects := make([]Project, len(past.Rows))
	for d, column := range columns {
		if column >= 0 {
			c.Rated = append(c.Rated, Drivers[d].Name)
		}
		for i, row := range past.Rows {
			projects[i].Size, projects[i].Ratings[d] = row.Values[past.Size], Nominal
			if column >= 0 && !table.IsMissing(row.Values[column]) {
				projects[i].Ratings[d] = int(row.Values[column])
			}
		}
	}
	return projects
}

// driverColumns returns each driver's column, or -1. Names such as "team" and "time" are
// common, so a column of numbers from 1 to 6 counts only in a table that has most drivers' names.
func driverColumns(past *table.Table) (columns [CostDriverCount]int) {
	named := 0
	for d, driver := range Drivers[:CostDriverCount] {
		columns[d] = past.Index(driver.Name)
		if columns[d] < 0 && driver.Also != "" {
			columns[d] = past.Index(driver.Also)
		}
		if columns[d] >= 0 {
			named++
		}
	}
	notRating := func(value float64) bool { return value < 1 || value > 6 || value != math.Trunc(value) }
	for d, index := range columns {
		if index < 0 {
			continue
		}
		numbered := past.Columns[index].Kind == table.Number && 2*named > CostDriverCount &&
			!slices.ContainsFunc(past.Known(index), notRating)
		if !numbered && !onScale(past.Columns[index]) {
			columns[d] = -1
		}
	}
	return columns
}

// onScale reports whether a column is rated from very low to extra high, in letters or words.
func onScale(column table.Column) bool {
	return column.Kind == table.Rating && slices.ContainsFunc([]string{"n", "nominal"}, func(word string) bool {
		value, err := column.Parse(word)
		return err == nil && value == Nominal
	})
}
