package service

import (
	"cmp"
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/curation"
)

// group is a service that the firm has edited, or that has a wording of the starter catalogue.
type group struct {
	key      curation.ServiceKey // "" while it is neither edited nor joined with a starter entry
	id       ID                  // Unknown without history
	starter  *catalogue.Service
	projects []int32
}

// mention is a title of the history that the glossary knows.
type mention struct {
	title    int32
	assigned curation.ServiceKey
	starter  *catalogue.Service
}

// join regroups the clusters of history's titles: first as the firm has said, and then by the starter catalogue.
func (c *Catalogue) join(mentions []mention) {
	slices.SortFunc(mentions, func(a, b mention) int {
		return int(cmp.Or(c.uses[b.title]-c.uses[a.title], b.title-a.title))
	})
	c.groups, c.groupOf = map[curation.ServiceKey]*group{}, map[ID]*group{}
	for key := range c.glossary.edits {
		c.groups[key] = &group{key: key, id: Unknown}
	}
	c.followFirm(mentions)
	c.listProjects()
	if merged := c.joinStarters(mentions); len(merged) > 0 {
		for title, id := range c.serviceOf {
			c.serviceOf[title] = cmp.Or(merged[id], id)
		}
		c.listProjects()
	}
}

// followFirm puts the titles that the firm has assigned into their services. The rest of a cluster goes with the title
// that stands for a service, or else with the cluster's leader.
func (c *Catalogue) followFirm(mentions []mention) {
	assigned, followed := map[int32]*group{}, map[ID]*group{}
	for _, m := range mentions {
		g, cluster := c.groups[m.assigned], c.serviceOf[m.title]
		if g == nil {
			continue
		}
		assigned[m.title] = g
		leads := c.glossary.leads(c.titles.Spelling(m.title), g.key)
		if leads || !g.id.Known() {
			g.id = ID(m.title)
		}
		if leader := followed[cluster]; cluster == ID(m.title) && leader == nil ||
			leads && (leader == nil || c.serviceOf[leader.id] != cluster || c.glossary.edits[leader.key].SplitFrom != "") {
			followed[cluster] = g
		}
	}
	for title := 0; title < len(c.serviceOf) && len(assigned) > 0; title++ {
		if g := cmp.Or(assigned[int32(title)], followed[c.serviceOf[title]]); g != nil {
			c.serviceOf[title], c.groupOf[g.id] = g.id, g
		}
	}
}

// claim says that a service has a wording of a starter entry.
type claim struct {
	*group
	wanted *catalogue.Service
}

// joinStarters gives each starter entry to the commonest service that has one of its wordings. The others that have one
// become part of that, unless history shows them to be different jobs. It returns the services that those became.
func (c *Catalogue) joinStarters(mentions []mention) (merged map[ID]ID) {
	merged, c.holders = map[ID]ID{}, map[*catalogue.Service]*group{}
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		if g := c.groups[KeyOf(starter)]; g != nil {
			g.starter, g.projects, c.holders[starter] = starter, c.Projects(g.id), g
		}
	}
	for _, claim := range c.claims(mentions) {
		holder := c.holders[claim.wanted]
		switch {
		case claim.starter != nil || c.glossary.edits[claim.key].SplitFrom != "":
		case holder == nil:
			claim.starter, c.holders[claim.wanted] = claim.wanted, claim.group
		case (holder.key == "" || claim.key == "") && !cooccur(holder.projects, claim.projects):
			claim.starter = claim.wanted
			c.absorb(holder, claim.group, merged)
		}
	}
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		g := cmp.Or(c.holders[starter], &group{id: Unknown, starter: starter})
		g.key = cmp.Or(g.key, KeyOf(starter))
		c.groups[g.key], c.holders[starter] = g, g
	}
	return merged
}

// claims lists those of the commonest services first, and of one service those of its commonest titles.
func (c *Catalogue) claims(mentions []mention) (claims []claim) {
	for _, key := range c.glossary.edits.Keys() {
		for _, wording := range c.glossary.edits[key].Wordings {
			if starter := c.glossary.starter(wording); starter != nil {
				claims = append(claims, claim{c.groups[key], starter})
			}
		}
	}
	for _, m := range mentions {
		if id := c.serviceOf[m.title]; m.starter != nil {
			c.groupOf[id] = cmp.Or(c.groupOf[id], &group{id: id})
			claims = append(claims, claim{c.groupOf[id], m.starter})
		}
	}
	for _, claim := range claims {
		claim.projects = c.Projects(claim.id)
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return len(b.projects) - len(a.projects) })
	return claims
}

// absorb makes one group of two, of which at most one is edited.
func (c *Catalogue) absorb(holder, other *group, merged map[ID]ID) {
	if !holder.id.Known() {
		holder.id = other.id
	}
	if other.id.Known() {
		merged[other.id], c.groupOf[holder.id] = holder.id, holder
	}
	holder.key = cmp.Or(holder.key, other.key)
	holder.projects = slices.Concat(holder.projects, other.projects)
	slices.Sort(holder.projects)
}
