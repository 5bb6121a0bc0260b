package consolidate

import (
	"precedent/internal/history"
	"precedent/internal/source"
)

// rounding is the hours by which two figures may differ and still be the same.
const rounding = 0.05

// job is one source's account of a job.
type job struct {
	id          history.JobID
	origin      *project // the source's own project, or share of one, that reports it
	title, kind string
	first, last source.RowID
	series      source.SeriesID // of a workbook's row; namesakes in different series are parts of one job

	estimated      history.Hours
	stated, booked history.Hours // stated in the job's row; booked in time entries
	// typed is what a closed offer has beside its tracker's hours: on top of them if alsoBooked, else in their place.
	typed      history.Hours
	alsoBooked bool

	begun, lastActive, ended history.Date
	lastBooked, imported     history.Date
	state                    source.State

	days  []history.DayHours // only for Input.Detailed
	group string

	ticket   *ticket         // another source's, which these time entries name
	absorbed []history.JobID // sub-tasks
	outvoted bool            // another source gives the actual hours of the project that this was cut from
}

func newJob(row *source.Job, origin *project) job {
	made := job{
		id: row.Job, origin: origin, title: row.Title, kind: row.Type, first: row.ID, last: row.Last,
		estimated: row.Estimated, stated: row.Actual,
		begun: row.Date, ended: row.Finished, imported: row.Imported, state: row.State,
	}
	// An end in the future is a plan. The file's time zone may be a day ahead.
	if !row.Imported.IsZero() && row.Finished > row.Imported+1 {
		made.ended, made.state = 0, source.Open
	}
	return made
}

// actual counts work once that a ticket and its time entries both report. Either may cover only a part of the time.
func (j *job) actual() history.Hours {
	if j.stated.Known && j.booked.Known {
		return history.HoursOf(max(j.stated.Value, j.booked.Value))
	}
	return j.stated.Or(j.booked)
}

// absorb adds further work to this job.
func (j *job) absorb(other *job) {
	j.estimated = j.estimated.Plus(other.estimated)
	j.stated, j.booked = j.actual().Plus(other.actual()), history.Hours{}
	j.days = append(j.days, other.days...)
	j.takeState(other)
	j.span(other)
}

// takeState keeps a job open while any part of it is.
func (j *job) takeState(part *job) {
	if j.state != source.Open && part.state != source.Unstated {
		j.state = part.state
	}
	j.ended = max(j.ended, part.ended)
}

func (j *job) span(other *job) {
	j.begun = history.Earliest(j.begun, other.begun)
	j.lastActive, j.lastBooked = max(j.lastActive, other.lastActive), max(j.lastBooked, other.lastBooked)
}

// derivedName is a job that has no row of its own: the hours of an activity, or of a title within a share.
type derivedName struct {
	home   *project
	origin *project
	name   string
}

// derivedJob returns the job of a project that collects hours under a name. Like sets up a new one.
func (c *counter) derivedJob(home, origin *project, name string, like func() job) *job {
	key := derivedName{home, origin, name}
	if c.derived[key] == nil {
		made := new(like())
		made.origin = origin
		if made.id == 0 {
			made.id = c.IDs.Job(origin.whole.id, origin.label+" / "+name)
		}
		c.derived[key], home.jobs = made, append(home.jobs, made)
	}
	return c.derived[key]
}

func (c *counter) activityJob(home *project, activity string, from *job) *job {
	return c.derivedJob(home, home, "activity "+c.fold(activity), func() job {
		made := job{title: activity, kind: activity, first: from.first, last: from.last, imported: from.imported}
		if activity == "" {
			made.title = history.OtherWork
		}
		return made
	})
}
