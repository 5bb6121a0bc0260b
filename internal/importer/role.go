package importer

import "slices"

// Role is what a column means.
type Role string

// The roles.
const (
	Project     Role = "project"
	Code        Role = "code"
	Folder      Role = "folder" // tells projects of one name apart
	Space       Role = "space"  // does so too, but is part of the name only where it must be
	Customer    Role = "customer"
	Contact     Role = "contact"
	Lead        Role = "lead"
	Size        Role = "size"
	Lesson      Role = "lesson"
	Job         Role = "job"
	Type        Role = "type"
	Estimated   Role = "estimated"
	EstimatedIn Role = "estimated_in" // says whether the estimate is hours or money
	// EstimatedPer names a period, such as a month, where the estimate is a recurring quota and none of the whole job.
	EstimatedPer Role = "estimated_per"
	Actual       Role = "actual"
	Worklogs     Role = "worklogs" // cells that end in ";seconds", used if there is no column of actual hours
	Date         Role = "date"
	LocalDate    Role = "local_date" // the date in the user's time zone, where Date is in UTC
	Level        Role = "level"      // of an outline whose headings always sum up their rows
	Finished     Role = "finished"
	Updated      Role = "updated"
	Status       Role = "status"
	Person       Role = "person"
	Surname      Role = "surname"
	Start        Role = "start" // of a time entry; it only tells entries apart
	EntryID      Role = "entry"
	ID           Role = "id"
	Number       Role = "number"
	Parent       Role = "parent"
	ParentTitle  Role = "parent_title"
	Epic         Role = "epic"
	Version      Role = "version"
	Component    Role = "component"
	Activity     Role = "activity"
)

var (
	// commonRoles are in the order in which they claim the columns of a sheet that is no tool's.
	commonRoles = []Role{
		Estimated, Actual, Job, Project, Code, Customer, Type, Date, Finished, Status, Lead, Person, Contact, Size,
	}
	hourRoles   = []Role{Estimated, Actual}
	ticketRoles = []Role{ID, Parent, Epic, Version, Component}
	allRoles    = slices.Concat(commonRoles, ticketRoles,
		[]Role{Folder, Space, Lesson, EstimatedIn, EstimatedPer, Worklogs, Updated, LocalDate, Level},
		[]Role{Surname, Start, EntryID, Number, ParentTitle, Activity})
)

// Roles returns the roles that a user can give to the columns of a format.
func (f *Format) Roles() []Role {
	if f.Tracker == "" {
		return commonRoles
	}
	return slices.Concat(commonRoles, ticketRoles)
}

func (r Role) isHours() bool { return r == Estimated || r == Actual || r == Size }

func (r Role) isDate() bool { return r == Date || r == Finished || r == Updated }
