package search

import (
	"slices"
	"sync"

	"precedent/internal/history"
	"precedent/internal/service"
)

// Names completes what a user types from the names in a history, the commonest first.
// It never changes, and is safe for concurrent use.
type Names struct {
	listing                    *Listing
	titles, types              ranking
	customers, leads, contacts ranking
	jobName                    func(wording string) string
	typeOf                     map[string]string // by folded title
	attributes                 []string
	values                     []ranking // of each attribute

	customerMergers, jobMergers func() []Merger // worked out when first asked for
}

// JobTitle is the title of past jobs, with the type that most of them had.
type JobTitle struct{ Title, Type string }

// NewNames gathers the names in a listing's projects. Merged spellings and quantities are not offered.
func NewNames(listing *Listing) *Names {
	n := &Names{listing: listing, jobName: listing.rules.Services.Namer()}
	n.customerMergers = sync.OnceValue(n.findCustomerMergers)
	n.jobMergers = sync.OnceValue(n.findJobMergers)
	customers := map[string]int{}
	leads := map[string]int{}
	contacts := map[string]int{}
	var projects []*history.Project
	for _, customer := range listing.customers.groups {
		customers[customer.name] = len(customer.members)
	}
	for i := range listing.projects {
		project := &listing.projects[i]
		leads[project.Lead]++
		contacts[project.Contact]++
		projects = append(projects, project)
	}
	n.customers = rank(customers)
	n.leads = rank(leads)
	n.contacts = rank(contacts)
	n.gatherAttributes(projects)
	n.gatherJobs(listing.projects)
	return n
}

func (n *Names) gatherAttributes(projects []*history.Project) {
	n.attributes = slices.Sorted(slices.Values(history.CommonAttributes(projects)))
	for _, name := range n.attributes {
		values := map[string]int{}
		for _, project := range projects {
			values[history.AttributeValue(project.Attributes, name)]++
		}
		n.values = append(n.values, rank(values))
	}
}

func (n *Names) gatherJobs(projects []history.Project) {
	pairs := map[JobTitle]int{}
	for i := range projects {
		for j := range projects[i].Jobs {
			pairs[JobTitle{projects[i].Jobs[j].Title, projects[i].Jobs[j].Type}]++
		}
	}
	titles, types := map[string]int{}, map[string]int{}
	usual := map[string]rankedName{}
	for pair, count := range pairs {
		title := n.jobName(service.WithoutQuantity(pair.Title))
		candidate := rankedName{name: pair.Type, count: count}
		titles[title] += count
		types[pair.Type] += count
		if pair.Type != "" && commonestFirst(candidate, usual[title]) < 0 {
			usual[title] = candidate
		}
	}
	n.titles, n.types = rank(titles), rank(types)
	n.typeOf = make(map[string]string, len(n.titles))
	for _, title := range n.titles {
		n.typeOf[history.Fold(title.name)] = usual[title.name].name
	}
}

// JobTitles completes the title of a job.
func (n *Names) JobTitles(typed string, limit int) []JobTitle {
	var found []JobTitle
	for _, title := range n.titles.complete(typed, limit) {
		found = append(found, JobTitle{title, n.TypeOf(title)})
	}
	return found
}

// TypeOf returns the type that jobs with this title usually have, or "" if there is none.
func (n *Names) TypeOf(title string) string {
	return n.typeOf[history.Fold(n.jobName(service.WithoutQuantity(title)))]
}

// JobName returns the title that the firm lets stand for a wording.
func (n *Names) JobName(wording string) string { return n.jobName(wording) }

// JobTypes completes the type of a job.
func (n *Names) JobTypes(typed string, limit int) []string { return n.types.complete(typed, limit) }

// Customers completes the name of a customer.
func (n *Names) Customers(typed string, limit int) []string {
	return n.customers.complete(typed, limit)
}

// Leads completes the name of a project lead.
func (n *Names) Leads(typed string, limit int) []string { return n.leads.complete(typed, limit) }

// Contacts completes the name of a contact at a customer or, if no customer is given, at any.
func (n *Names) Contacts(customer, typed string, limit int) []string {
	if history.Tidy(customer) == "" {
		return n.contacts.complete(typed, limit)
	}
	counts := map[string]int{}
	_, projects := n.listing.Customer(customer)
	for _, project := range projects {
		counts[project.Contact]++
	}
	return rank(counts).complete(typed, limit)
}

// Attributes returns the attributes that an offer is asked for, by name: those that advice goes by.
func (n *Names) Attributes() []string { return n.attributes }

// Values completes the value of an attribute.
func (n *Names) Values(attribute, typed string, limit int) []string {
	i := slices.Index(n.attributes, attribute)
	if i < 0 {
		return nil
	}
	return n.values[i].complete(typed, limit)
}
