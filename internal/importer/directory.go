package importer

import (
	"cmp"
	"fmt"
	"slices"
)

// project is a project while it is put together from rows.
type project struct {
	Heading
	key      string
	keyed    bool // its code is a key of the history format
	grouping Grouping
	listed   []*work // from rows of jobs
	tracked  []*work // from tickets and time entries
	byTitle  map[string]*work
	hoursBy  map[string]float64 // person
	recent   bool
}

// directory decides which headings mean the same project. A project keeps the key that it got first,
// so links to it outlive later imports.
type directory struct {
	projects  []*project
	byKey     map[string]*project
	byName    map[customerName][]*project
	byAnyName map[string][]*project
	named     int // how many projects the two indexes of names hold
	anyLoose  bool
	fold      func(string) string
}

// customerName is a project's name or code with its customer, both folded.
type customerName struct{ name, customer string }

func newDirectory(fold func(string) string) *directory {
	return &directory{byKey: map[string]*project{}, byName: map[customerName][]*project{}, byAnyName: map[string][]*project{}, fold: fold}
}

// resolve returns the project that a heading means, brought up to date by it.
func (d *directory) resolve(h *Heading, keyed bool) *project {
	var p *project
	if keyed {
		p = d.byKey[h.Code]
	}
	if p == nil && (!keyed || d.anyLoose) {
		p = d.find(h, keyed)
	}
	if p == nil {
		p = d.create(d.freeKey(h))
		d.anyLoose = d.anyLoose || !keyed
	}
	before := p.Heading
	if keyed {
		p.keyed, d.byKey[h.Code] = true, p
	}
	if keyed || !p.keyed {
		p.Code, p.Name = cmp.Or(h.Code, p.Code), cmp.Or(h.Name, p.Name)
	}
	p.Customer, p.Contact, p.Lead = cmp.Or(h.Customer, p.Customer), cmp.Or(h.Contact, p.Contact), cmp.Or(h.Lead, p.Lead)
	p.Lesson, p.Size, p.Attributes = cmp.Or(h.Lesson, p.Lesson), h.Size.Or(p.Size), withAttributes(p.Attributes, h.Attributes)
	if known := before.Code != "" || before.Name != ""; known && d.named > 0 && (before.Code != p.Code || before.Name != p.Name || before.Customer != p.Customer) {
		d.index(p)
	}
	return p
}

// find returns the one project with the heading's code or name whose customer and code do not contradict it.
func (d *directory) find(h *Heading, keyed bool) *project {
	for ; d.named < len(d.projects); d.named++ { // a history of keys alone never pays for the indexes
		d.index(d.projects[d.named])
	}
	code, customer := d.fold(h.Code), d.fold(h.Customer)
	fits := func(p *project) bool {
		return (!keyed || !p.keyed) && (customer == "" || p.Customer == "" || d.fold(p.Customer) == customer) &&
			(code == "" || p.Code == "" || p.keyed != keyed || d.fold(p.Code) == code)
	}
	for _, name := range []string{code, d.fold(h.Name)} {
		lists := [][]*project{d.byName[customerName{name, customer}], d.byName[customerName{name, ""}]}
		if customer == "" {
			lists[1] = d.byAnyName[name]
		}
		for _, candidates := range lists {
			if p := d.choose(candidates, fits, h); p != nil {
				return p
			}
		}
	}
	return nil
}

// choose returns the candidate that fits or, among several, the one that this very heading made.
func (d *directory) choose(candidates []*project, fits func(*project) bool, h *Heading) *project {
	const mostCompared = 100 // namesakes beyond these are told apart by their codes, which are tried first
	var fitting []*project
	for _, p := range candidates[max(0, len(candidates)-mostCompared):] {
		if !fits(p) || slices.Contains(fitting, p) {
			continue
		}
		if d.fold(p.Code) == d.fold(h.Code) && d.fold(p.Name) == d.fold(h.Name) && d.fold(p.Customer) == d.fold(h.Customer) {
			return p
		}
		fitting = append(fitting, p)
	}
	// One code may serve several of a customer's projects, so a code joins only where the names agree or one is missing.
	if len(fitting) == 1 && (fitting[0].keyed || h.Name == "" || fitting[0].Name == "" || d.sameName(fitting[0], h)) {
		return fitting[0]
	}
	return nil
}

func (d *directory) sameName(p *project, h *Heading) bool {
	name := d.fold(h.Name)
	return d.fold(p.Name) == name || p.Code == "" && d.fold(p.Name) == d.fold(h.Code) || h.Code == "" && d.fold(p.Code) == name
}

func (d *directory) index(p *project) {
	for _, name := range []string{d.fold(p.Code), d.fold(p.Name)} {
		if name != "" {
			both := customerName{name, d.fold(p.Customer)}
			d.byName[both] = append(d.byName[both], p)
			d.byAnyName[name] = append(d.byAnyName[name], p)
		}
	}
}

func (d *directory) freeKey(h *Heading) string {
	name := cmp.Or(h.Code, h.Name)
	key := name
	if d.byKey[key] != nil && h.Customer != "" {
		key = fmt.Sprintf("%s (%s)", name, h.Customer)
	}
	if d.byKey[key] != nil && h.Code != "" {
		key += " " + h.Name
	}
	for base, n := key, 2; d.byKey[key] != nil; n++ {
		key = fmt.Sprintf("%s (%d)", base, n)
	}
	return key
}

func (d *directory) create(key string) *project {
	p := &project{key: key}
	d.projects = append(d.projects, p)
	d.byKey[key] = p
	return p
}

// share returns the project that is a labelled share of another, such as one of its epics.
func (d *directory) share(whole *project, label, title string) *project {
	key := whole.key + " / " + label
	p := d.byKey[key]
	if p == nil {
		p = d.create(key)
		p.Heading = Heading{Name: title, Customer: whole.Customer, Contact: whole.Contact, Lead: whole.Lead, Attributes: whole.Attributes}
	}
	return p
}
