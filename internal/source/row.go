package source

import (
	"cmp"
	"regexp"
	"slices"

	"precedent/internal/history"
)

// RowID identifies a row of any kind. Rows never change, and a later one has a higher ID.
type RowID int64

// Rows are what sources say about some projects, each kind in the order of its IDs.
type Rows struct {
	Projects []ProjectRow
	Jobs     []JobRow
	Entries  []Entry
}

// Heading is what a file says about a project.
type Heading struct {
	Code, Name, Customer string
	Contact, Lead        string
	Lesson               string
	Size                 history.Hours
	Attributes           []history.Attribute
}

// Label is what to call the project.
func (h *Heading) Label() string { return cmp.Or(h.Name, h.Code) }

// Over returns the heading, with what it leaves empty taken from an older one.
func (h Heading) Over(old Heading) Heading {
	h.Code, h.Name, h.Customer = cmp.Or(h.Code, old.Code), cmp.Or(h.Name, old.Name), cmp.Or(h.Customer, old.Customer)
	h.Contact, h.Lead, h.Lesson = cmp.Or(h.Contact, old.Contact), cmp.Or(h.Lead, old.Lead), cmp.Or(h.Lesson, old.Lesson)
	h.Size = h.Size.Or(old.Size)
	if len(old.Attributes) > 0 {
		stated := history.AttributeNames(h.Attributes)
		replaced := func(a history.Attribute) bool { return stated[a.Name] }
		h.Attributes = append(slices.DeleteFunc(slices.Clone(old.Attributes), replaced), h.Attributes...)
	}
	return h
}

// Equal reports whether two headings say the same.
func (h *Heading) Equal(other *Heading) bool {
	return h.Code == other.Code && h.Name == other.Name && h.Customer == other.Customer &&
		h.Contact == other.Contact && h.Lead == other.Lead && h.Lesson == other.Lesson &&
		h.Size == other.Size && slices.Equal(h.Attributes, other.Attributes)
}

// ProjectRow is a source's heading for one of its projects.
type ProjectRow struct {
	ID       RowID
	Project  history.ProjectID
	Source   ID
	Begun    history.Date // the first day in the file that brought the row
	Grouping Grouping
	Heading
}

// State says whether a job is over.
type State uint8

// The states. Their numbers are stored.
const (
	Unstated State = 0
	Open     State = 1
	Done     State = 2
)

// Work is what a file says about a job.
type Work struct {
	Title             string // empty if it stands for its whole project
	Type, Person      string
	Date, Finished    history.Date
	State             State
	Estimated, Actual history.Hours
	Ticket            *Ticket
}

// Over returns the work, with what it leaves empty taken from an older account of it.
func (w Work) Over(old Work) Work {
	w.Title, w.Type, w.Person = cmp.Or(w.Title, old.Title), cmp.Or(w.Type, old.Type), cmp.Or(w.Person, old.Person)
	w.Estimated, w.Actual = w.Estimated.Or(old.Estimated), w.Actual.Or(old.Actual)
	w.Date, w.Finished, w.State = cmp.Or(w.Date, old.Date), cmp.Or(w.Finished, old.Finished), cmp.Or(w.State, old.State)
	if w.Ticket != nil && old.Ticket != nil {
		w.Ticket = new(w.Ticket.over(old.Ticket))
	}
	return w
}

// Equal reports whether two accounts of a job say the same.
func (w Work) Equal(other Work) bool {
	if w.Ticket != nil && other.Ticket != nil && *w.Ticket == *other.Ticket {
		w.Ticket = other.Ticket
	}
	return w == other
}

// Ticket is what an issue tracker says beyond the job itself.
type Ticket struct {
	ID, Number          string // a parent may be referred to by either, or by its title
	Parent, ParentTitle string
	Epic                string
	Version, Component  string
	Updated             history.Date
	Unnumbered          bool // the export has no IDs, so ID was made from the title
}

func (t Ticket) over(old *Ticket) Ticket {
	t.Number = cmp.Or(t.Number, old.Number)
	t.Parent, t.ParentTitle = cmp.Or(t.Parent, old.Parent), cmp.Or(t.ParentTitle, old.ParentTitle)
	t.Epic, t.Version = cmp.Or(t.Epic, old.Epic), cmp.Or(t.Version, old.Version)
	t.Component, t.Updated = cmp.Or(t.Component, old.Component), max(t.Updated, old.Updated)
	return t
}

// JobRow is a source's account of one of its jobs. A job's later rows update its earlier ones.
type JobRow struct {
	ID       RowID
	Job      history.JobID
	Project  history.ProjectID
	Series   SeriesID
	File     FileID
	Imported history.Date
	// Booked says that the row only names what time entries are booked on. Without them there is no such job.
	Booked bool
	Work
}

// KeyTool is the tracker whose ticket keys other tools put into their titles.
const KeyTool = "jira"

// ticketKey finds the key with which time trackers' browser buttons begin a description.
var ticketKey = regexp.MustCompile(`^\[?([A-Z][A-Z0-9_]+-\d+)\b`)

// CitedKey returns the key of the KeyTool ticket that a title of time entries begins with, or "".
func (r *JobRow) CitedKey() string {
	if !r.Booked || r.Ticket != nil {
		return ""
	}
	if found := ticketKey.FindStringSubmatch(r.Title); found != nil {
		return found[1]
	}
	return ""
}

// Mention says that a project's rows name a ticket. Projects that mention one ticket are counted together.
type Mention struct {
	Tool, Ticket string
	Project      history.ProjectID
}

// Mentions returns the tickets that a row of a tool names.
func (r *JobRow) Mentions(tool string) (mentions []Mention) {
	if key := r.CitedKey(); key != "" {
		return []Mention{{KeyTool, key, r.Project}}
	}
	if t := r.Ticket; t != nil {
		for _, name := range []string{t.ID, t.Number, t.Parent, t.Epic} {
			if name != "" {
				mentions = append(mentions, Mention{tool, name, r.Project})
			}
		}
	}
	return mentions
}

// Entry is hours that someone booked on a day.
type Entry struct {
	ID       RowID
	Project  history.ProjectID
	Job      history.JobID
	Series   SeriesID
	Day      history.Date
	Start    string // as "9:05", or a timestamp
	Person   string
	Activity string
	ToolID   string // the tool's own, if its export has one
	Hours    history.Hours
}

// Replacement says that an import has put an end to a row.
type Replacement struct {
	Import    ImportID
	Row       RowID
	Successor RowID // the entry that it became; 0 if it is gone
}
