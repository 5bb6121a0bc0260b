package sample

import "strings"

const (
	projectsPerCustomer = 14
	projectsPerLead     = 400
	fewestLeads         = 6
)

// person is a lead or a contact. Their projects overrun by their factor.
type person struct {
	name    string
	overrun float64
}

type customer struct {
	person
	otherSpelling string
	scale         float64 // of their projects' hours
	usual         *projectKind
	lead          person
	contacts      []person
	products      []string
}

func (g *generator) inventFirm(projects int) {
	for range fewestLeads + projects/projectsPerLead {
		g.leads = append(g.leads, g.person(0.06))
	}
	// Each customer takes another pair of start and end, and a pair that comes round again another trade.
	pairs := g.Perm(len(g.Starts) * len(g.Ends))
	for i := range 3 + projects/projectsPerCustomer {
		pair, round := pairs[i%len(pairs)], i/len(pairs)
		name := g.Starts[pair%len(g.Starts)] + g.Ends[pair/len(g.Starts)] + " " + g.Trades[(pair+round)%len(g.Trades)]
		g.customers = append(g.customers, g.customer(name))
	}
}

func (g *generator) customer(name string) customer {
	c := customer{
		person: person{name, 0.92 * g.factor(0.08)}, scale: g.factor(0.25), usual: g.kind(), lead: pick(g, g.leads),
	}
	if demanding := g.chance(0.15); demanding {
		c.overrun *= 1.4
	}
	if g.chance(0.08) {
		c.otherSpelling = pick(g, []string{name + " Ltd", name + " AG", name[:3] + name[4:]})
	}
	for range 1 + g.IntN(3) {
		contact := g.person(0.05)
		if demanding := g.chance(0.1); demanding {
			contact.overrun *= 1.3
		}
		c.contacts = append(c.contacts, contact)
		c.products = append(c.products, g.product())
	}
	return c
}

func (g *generator) person(sigma float64) person {
	return person{pick(g, g.People) + " " + pick(g, g.Starts) + pick(g, g.Ends), g.factor(sigma)}
}

func (g *generator) product() string {
	name := pick(g, g.Syllables) + pick(g, g.Syllables) + pick(g, g.Endings)
	return strings.ToUpper(name[:1]) + name[1:]
}
