package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/consolidate"
	"precedent/internal/history"
	"precedent/internal/source"
)

// RunningDays is how near to the newest time entry a project's last one must be for it to count as running.
const RunningDays = consolidate.RunningDays

// How many examples a summary lists.
const (
	mostLargest  = 5
	mostExamples = 20
)

// Summary says what files hold, and what they do to the history.
type Summary struct {
	Read history.Totals // of the files alone
	// Their rows are sorted by what they do to the source's stored ones. Removed rows are the stored ones that go.
	Added, Changed, Moved, Unchanged, Removed Effect
	// Repeated says that every file was imported before, and nothing changes.
	Repeated bool
	// Reverts says that every file was imported before, and takes back what later ones changed.
	Reverts bool
	// Reread says that an earlier reading of a file, with other options, gives way to this one.
	Reread  bool
	Renamed []Renaming
	// NamedAfterFile lists the projects whose worksheet has the name of other work.
	NamedAfterFile []Renaming
	KeptDays       []KeptDay
	Joined         []Joining
	Largest        []LargeJob
	Running        []RunningProject    // among the files' projects
	Named          []history.ProjectID // the files' projects
	Unpaired       int                 // how many of them have hours that wait to be paired
}

// Effect sums the rows that an import treats in one way.
type Effect struct {
	Rows              int
	Estimated, Actual float64 // for changed rows, by how much
	Examples          []Example
}

// Example is one row that changes, moves or goes.
type Example struct {
	Day, NewDay   history.Date
	Person        string
	Before, After Place
}

// Place is where hours stand.
type Place struct {
	Project, Job      string
	Estimated, Actual history.Hours
}

// Renaming is a project whose rows have all moved to a new name.
type Renaming struct{ From, To string }

// Joining is a project of the files that another source reports too.
type Joining struct {
	Project               history.ProjectID
	Name, Customer        string
	HoursFrom, SameWorkIn string // the sources that give its actual hours, and the others that have some
	Actual, Uncounted     float64
}

// LargeJob is one of the largest values, by which a wrong unit shows.
type LargeJob struct {
	Project string
	history.Job
}

// RunningProject is a project that is not evidence yet.
type RunningProject struct {
	ID                  history.ProjectID
	Key, Name, Customer string
	Jobs, Open          int
	Actual              history.Hours
}

func (e *Effect) add(estimated, actual float64, example func() Example) {
	e.Rows++
	e.Estimated += estimated
	e.Actual += actual
	if example != nil && len(e.Examples) < mostExamples {
		e.Examples = append(e.Examples, example())
	}
}

func (im *importing) summarise() {
	for i := range im.Projects {
		project := &im.Projects[i]
		ofFiles := false
		for _, report := range project.Reports {
			ofFiles = ofFiles || im.named[im.books[report.Project].id]
		}
		if ofFiles {
			im.Named = append(im.Named, project.ID)
			im.describe(project)
		}
	}
}

func (im *importing) describe(project *consolidate.Project) {
	_, actual := project.Totals()
	open, unpaired := 0, project.UnpairedHours()
	for _, job := range project.Jobs {
		if job.Finished.IsZero() {
			open++
		}
	}
	if open > 0 {
		im.Running = append(im.Running, RunningProject{
			project.ID, project.Key, project.Name(), project.Customer, len(project.Jobs), open, actual,
		})
	}
	if unpaired > 0 {
		im.Unpaired++
	}
	if len(project.Reports) < 2 {
		return
	}
	joining := Joining{Project: project.ID, Name: project.Name(), Customer: project.Customer, Actual: actual.Value}
	for _, report := range project.Reports {
		if report.GivesActual {
			joining.HoursFrom = withName(joining.HoursFrom, im.nameOf(report))
		} else if report.Actual.Known {
			joining.SameWorkIn = withName(joining.SameWorkIn, im.nameOf(report))
			joining.Uncounted += report.Actual.Value
		}
	}
	im.Joined = append(im.Joined, joining)
}

func largest(projects []consolidate.Project) []LargeJob {
	size := func(job history.Job) float64 { return max(job.Estimated.Value, job.Actual.Value) }
	var top []LargeJob
	for i := range projects {
		for _, job := range projects[i].Jobs {
			place := len(top)
			for place > 0 && size(job) > size(top[place-1].Job) {
				place--
			}
			if place < mostLargest && size(job) > 0 {
				top = slices.Insert(top, place, LargeJob{projects[i].Name(), job})
				top = top[:min(len(top), mostLargest)]
			}
		}
	}
	return top
}

// nameOf returns what to call a report's source.
func (p *planner) nameOf(report source.Report) string {
	if report.Series != 0 {
		return p.seriesName(report.Series)
	}
	return p.sources[report.Source].Name
}

func withName(names, name string) string {
	if names == "" || slices.Contains(strings.Split(names, " and "), name) {
		return cmp.Or(names, name)
	}
	return names + " and " + name
}
