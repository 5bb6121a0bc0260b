package reconcile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/source"
	"precedent/internal/words"
)

// How many days may lie between two sources' dates for one project. Beyond them, it is next year's namesake.
const (
	gapBetweenWork  = 60  // both show when the work ended
	gapFromQuote    = 365 // one has only estimates
	gapBetweenDates = 183 // one has a single date, which may be the offer's or the invoice's
)

// fewestTelling is the hours from which two equal totals are no coincidence.
const fewestTelling = 5

// profile is what shows whether two sources' projects are the same work.
type profile struct {
	source.Heading
	id     history.ProjectID
	source source.Source
	days   source.Period
	actual float64
}

// inFolder stands between a folder's name and its project's, in a tracker that has no customers.
const inFolder = " / "

// comparedHeading returns a book's heading for comparing it with other sources'. A folder is mostly the customer.
func (p *planner) comparedHeading(b *book) source.Heading {
	h, _ := b.heading()
	folder, name, found := strings.Cut(h.Name, inFolder)
	if found && h.Customer == "" && p.sources[b.source].Kind == source.Tracker {
		h.Customer, h.Name = folder, name
	}
	return h
}

// namesElsewhere returns the folded names under which other sources may have a project.
func (p *planner) namesElsewhere(h *source.Heading) []string {
	names := p.directory.namesOf(h)
	if h.Customer != "" && h.Name != "" {
		names = append(names, p.fold(h.Customer+inFolder+h.Name))
	}
	return names
}

func (p *planner) profileOf(b *book) *profile {
	f := &profile{id: b.id, source: p.sources[b.source]}
	f.Heading = p.comparedHeading(b)
	var stated, booked float64
	for _, job := range source.JobsOf(b.Jobs) {
		f.days, stated = f.days.With(job.Date).With(job.Finished), stated+job.Actual.Value
	}
	for i := range b.Entries {
		f.days, booked = f.days.With(b.Entries[i].Day), booked+b.Entries[i].Hours.Value
	}
	f.actual = max(stated, booked)
	return f
}

func (f *profile) sameTotal(other *profile) bool {
	return f.actual >= fewestTelling && math.Abs(f.actual-other.actual) < 0.05
}

// certainty is how sure it is that two projects are the same work.
type certainty uint8

const (
	different certainty = iota
	possible
	certain
)

// inTime compares the dates of two namesakes.
func (f *profile) inTime(other *profile) certainty {
	gap := f.days.Gap(other.days)
	hasSpan := func(f *profile) bool { return f.days.First < f.days.Last || f.source.Kind != source.Workbook }
	switch {
	case other.source.Kind == source.Offers && f.source.Kind != source.Offers:
		return other.inTime(f)
	case f.source.Kind == source.Offers && hasSpan(other):
		// An offer knows its own days. A project that runs far beyond them holds other work too.
		if gap == 0 && (other.days.IsZero() ||
			other.days.First >= f.days.First-gapBetweenWork && other.days.Last <= f.days.Last+gapBetweenWork) {
			return certain
		}
		return min(possible, certainIf(gap <= gapBetweenDates || f.sameTotal(other)))
	case f.source.Kind == source.Offers:
		return certainIf(gap <= gapBetweenWork)
	case gap <= gapBetweenWork, f.sameTotal(other) && gap <= gapBetweenDates:
		return certain
	case f.actual == 0 && f.days.Last < other.days.First, other.actual == 0 && other.days.Last < f.days.First:
		return certainIf(gap <= gapFromQuote)
	case hasSpan(f) && hasSpan(other):
		return different
	case gap <= gapBetweenDates && (f.actual == 0 || other.actual == 0 || gap <= gapBetweenDates/2):
		return certain
	case gap < gapFromQuote-gapBetweenWork && f.actual > 0 && other.actual > 0, f.sameTotal(other):
		return possible
	}
	return different
}

func certainIf(condition bool) certainty {
	if condition {
		return certain
	}
	return different
}

// sameWork compares two projects of different sources.
func (p *planner) sameWork(a, b *profile) certainty {
	sameCode := a.Code != "" && p.fold(a.Code) == p.fold(b.Code)
	// Only a tracker's and a workbook's codes are the firm's own numbers. A key may be made up.
	madeUp := func(f *profile) bool {
		return f.source.Keyed || f.source.Kind == source.Offers || f.source.Tool == source.KeyTool
	}
	namesakes := slices.ContainsFunc(p.directory.namesOf(&a.Heading), func(name string) bool {
		return slices.Contains(p.directory.namesOf(&b.Heading), name)
	})
	bothWorked, inTime := a.actual > 0 && b.actual > 0, a.inTime(b)
	otherName := sameCode && !p.directory.sameName(&a.Heading, &b.Heading)
	switch {
	case otherName && a.source.Tool == b.source.Tool: // two installations give out their keys independently
		return different
	case !namesakes:
		alike := a.sameTotal(b) || extends(a.Label(), b.Label())
		ofOffer := a.source.Kind == source.Offers || b.source.Kind == source.Offers // no other source has its key
		near := a.days.Gap(b.days) <= gapBetweenWork && (ofOffer || agree(p.fold(a.Code), p.fold(b.Code)))
		return min(possible, certainIf(bothWorked && alike && near && p.mayBeOneCustomer(a.Customer, b.Customer)))
	case !p.mayBeOneCustomer(a.Customer, b.Customer):
		return min(possible, inTime, certainIf(p.alikeCustomers(a.Customer, b.Customer) || a.sameTotal(b)))
	case a.Code != "" && b.Code != "" && !sameCode && !madeUp(a) && !madeUp(b):
		return min(possible, inTime, certainIf(bothWorked))
	case otherName:
		return min(possible, inTime)
	}
	return inTime
}

// candidate is another source's project that one may be the same work as.
type candidate struct {
	*profile
	certainty certainty
}

// candidates returns the other sources' projects that may be the same work, the likeliest first, each merged
// group once.
func (p *planner) candidates(own *profile, mirrored []history.ProjectID) (found []candidate) {
	ids := slices.Clone(mirrored)
	for id := range p.sources {
		for _, name := range p.namesElsewhere(&own.Heading) {
			rows := slices.Concat(p.directory.named(id, name, &own.Heading),
				newest(p.directory.byName[sourceName{id, name, anyCustomer}]))
			ids = append(ids, projectsOf(rows, own)...)
		}
	}
	if own.actual > 0 {
		rows := slices.DeleteFunc(slices.Clone(p.directory.byCustomer[p.customerKey(own.Customer)]),
			func(row *source.Heard) bool {
				return row.Source == own.source.ID || own.days.Gap(source.Period{}.With(row.Begun)) > gapFromQuote
			})
		ids = append(ids, projectsOf(newest(rows), own)...)
	}
	for _, b := range p.load(distinct(ids)) {
		if p.profiles[b] == nil {
			put(&p.profiles, b, p.profileOf(b))
		}
		other := p.profiles[b]
		sure := max(p.sameWork(own, other), certainIf(slices.Contains(mirrored, b.id)))
		if sure = min(sure, p.despiteClaims(own, other)); sure != different && len(b.Projects) > 0 {
			found = append(found, candidate{other, sure})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.certainty, a.certainty), cmp.Compare(own.days.Gap(a.days), own.days.Gap(b.days)))
	})
	roots := map[history.ProjectID]bool{p.decisions.Merges.Root(own.id): true}
	return slices.DeleteFunc(found, func(c candidate) bool {
		root := p.decisions.Merges.Root(c.id)
		seen := roots[root]
		roots[root] = true
		return seen
	})
}

func projectsOf(rows []*source.Heard, own *profile) (ids []history.ProjectID) {
	for _, row := range rows {
		if !row.Undone && row.Source != own.source.ID {
			ids = append(ids, row.Project)
		}
	}
	return ids
}

// despiteClaims is how sure it can be that two projects are the same work, if one is a closed offer that has
// taken its hours from a tracker. They may have moved to a project of their own, but are not all of the tracker's.
func (p *planner) despiteClaims(a, b *profile) certainty {
	sure, root := certain, p.decisions.Merges.Root
	for _, claim := range p.decisions.Claims {
		switch from := root(claim.Project); {
		case claim.By != a.id && claim.By != b.id, from == root(claim.By):
		case from == root(a.id) || from == root(b.id):
			return different
		default:
			sure = possible
		}
	}
	return sure
}

// searchRivals reads the rows of projects that have the name or the customer of any of these.
func (p *planner) searchRivals(books []*book) {
	var search source.Search
	var customers []string
	for _, b := range books {
		h := p.comparedHeading(b)
		search.Names, customers = append(search.Names, p.namesElsewhere(&h)...), append(customers, h.Customer)
	}
	for _, customer := range distinct(customers) {
		for _, spelling := range p.Rules.Customers.Spellings(customer) {
			search.Customers = append(search.Customers, history.CustomerKey(spelling))
		}
	}
	search.Names = distinct(search.Names)
	search.Customers = slices.DeleteFunc(distinct(search.Customers), func(key string) bool { return key == "" })
	p.directory.search(search)
}

// joinSources merges each project that the files have brought with the same work in other sources.
func (im *importing) joinSources() {
	if len(im.sources) < 2 || len(im.unmatched) == 0 {
		return
	}
	var books []*book
	namesakes := map[sourceName]int{}
	for _, arrived := range im.unmatched {
		b := im.books[arrived.project]
		h, _ := b.heading()
		books = append(books, b)
		namesakes[sourceName{source: b.source, name: im.fold(h.Label())}]++
	}
	im.searchRivals(books)
	exported := im.exportedProjects(books)
	members, mirrors := im.membersBySource(), im.newMirrors(books)
	// The later of two projects goes into the earlier, and of two that come together the later file's is asked about.
	for i, arrived := range slices.Backward(im.unmatched) {
		own := im.profileOf(books[i])
		if im.decisions.Merges.Root(own.id) != own.id {
			continue
		}
		if id := exported[own.Code]; id != 0 && own.source.Keyed && im.decisions.Merges.Root(id) != own.id {
			im.merge(own.id, id, source.SameName)
			continue
		}
		ambiguous := namesakes[sourceName{source: own.source.ID, name: im.fold(own.Label())}] > 1
		for _, other := range im.choose(arrived, own, im.candidates(own, mirrors.of(books[i])), ambiguous, members) {
			im.join(own, other.profile)
			members[sourceIn{im.decisions.Merges.Root(own.id), own.source.ID}] = true
		}
	}
}

// sourceIn is a source's part in a project, which is named by its root.
type sourceIn struct {
	project history.ProjectID
	source  source.ID
}

func (p *planner) membersBySource() map[sourceIn]bool {
	members := map[sourceIn]bool{}
	for id := range p.directory.sourceOf {
		members[sourceIn{p.decisions.Merges.Root(id), p.directory.sourceOf[id]}] = true
	}
	return members
}

// exportedProjects returns the history's projects by their keys, for a file that was exported from it.
func (im *importing) exportedProjects(books []*book) map[string]history.ProjectID {
	headings := map[string]source.Heading{}
	var keys []string
	for _, b := range books {
		if h, _ := b.heading(); im.sources[b.source].Keyed && b.isNew {
			headings[h.Code], keys = h, append(keys, h.Code)
		}
	}
	var ids []history.ProjectID
	for _, id := range read(im.planner, im.Keyed, keys) {
		ids = append(ids, id)
	}
	exported := map[string]history.ProjectID{}
	for _, project := range read(im.planner, im.Counted, distinct(ids)) {
		h := headings[project.Key]
		if im.mayBeOneCustomer(h.Customer, project.Customer) && agree(im.fold(h.Name), im.fold(project.Title)) {
			exported[project.Key] = project.ID
		}
	}
	return exported
}

// choose returns the candidates that a project is the same work as, at most one for each source unless it is asked.
func (im *importing) choose(
	arrived arrival, own *profile, candidates []candidate, ambiguous bool, members map[sourceIn]bool,
) (chosen []candidate) {
	bySource := map[source.ID][]candidate{}
	var order []source.ID
	for _, c := range candidates {
		if im.declined[[2]history.ProjectID{c.id, own.id}] {
			continue
		}
		rivals := bySource[c.source.ID]
		if len(rivals) == 0 {
			order = append(order, c.source.ID)
		} else if c.certainty < rivals[0].certainty || own.days.Gap(c.days) > own.days.Gap(rivals[0].days) {
			continue
		}
		bySource[c.source.ID] = append(rivals, c)
	}
	for _, id := range order {
		rivals := bySource[id]
		best := rivals[0]
		taken := members[sourceIn{im.decisions.Merges.Root(best.id), own.source.ID}]
		if taken && (best.certainty < certain || own.actual == 0 || best.actual == 0) {
			continue
		}
		sure := best.certainty == certain && len(rivals) == 1 && !taken &&
			(!ambiguous || best.Customer != "" || own.Customer == "")
		// A tracker's one project may hold a customer's several, but not those of several customers.
		rivals = slices.DeleteFunc(rivals, func(c candidate) bool {
			return !im.mayBeOneCustomer(c.Customer, best.Customer)
		})
		if sure || im.isSame(arrived.file, arrived.answers, own.Label(), im.joinQuestion(own, rivals)) {
			chosen = append(chosen, rivals...)
			continue
		}
		for _, c := range bySource[id] {
			put(&im.declined, [2]history.ProjectID{own.id, c.id}, true)
		}
	}
	return chosen
}

func (im *importing) joinQuestion(own *profile, rivals []candidate) string {
	worked := func(f *profile) string {
		facts := words.Join(words.If(f.actual > 0, words.Recorded(history.HoursOf(f.actual))+" worked", ""),
			words.If(f.days.IsZero(), "", "begun "+words.Day(f.days.First)))
		return words.If(facts != "", " ("+facts+")", "")
	}
	others := ""
	if len(rivals) > 1 {
		others = " and " + words.Count(len(rivals)-1, "other") + " like it"
	}
	return fmt.Sprintf("Is %s%s the same work as %s%s%s from the source %s?",
		describe(&own.Heading), worked(own), describe(&rivals[0].Heading), worked(rivals[0].profile), others,
		words.Quoted(rivals[0].source.Name))
}

// join merges two sources' projects into the older, which others may link to.
func (p *planner) join(arrived, known *profile) {
	cause := source.SameName
	if arrived.Customer != "" && known.Customer != "" &&
		history.CustomerKey(arrived.Customer) != history.CustomerKey(known.Customer) &&
		p.customerKey(arrived.Customer) == p.customerKey(known.Customer) {
		cause = source.SameCustomer
	}
	if p.decisions.Merges.Root(arrived.id) != arrived.id {
		arrived, known = known, arrived
	}
	p.merge(arrived.id, known.id, cause)
}

// merge lets a project, with all that are merged with it, count as part of another.
func (p *planner) merge(id, into history.ProjectID, cause source.Cause) {
	if root := p.decisions.Merges.Root(id); root != p.decisions.Merges.Root(into) {
		put(&p.decisions.Merges, root, source.Merge{Into: into, Cause: cause})
		p.changed = append(p.changed, root, into)
	}
}
