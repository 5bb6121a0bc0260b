package service

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

const (
	// commonTitles is how many titles are clustered. Each rarer one joins a common title, or stands alone.
	commonTitles = 400

	// Titles of one type take each other's place from these similarities of their contexts.
	relatedContext   = 0.75 // if their words are related
	unrelatedContext = 0.88
	contextProjects  = 8 // the projects that it takes to judge a title's context
)

// clustering groups the commonest titles into services. It refers to them by rank.
type clustering struct {
	titles *Titles
	common []Wording
	types  []string // each one's newest type, folded
	counts cooccurrence
}

// clusterCommon returns the commonest titles with their services, the commonest first.
func clusterCommon(titles *Titles, projects []*history.Project, uses []int32) []Wording {
	c := &clustering{titles: titles}
	rankOf := map[int32]int{}
	for rank, number := range commonest(titles, uses) {
		rankOf[number] = rank
		c.common = append(c.common, titles.wording(titles.Spelling(number), titles.Numbered(number)))
	}
	c.counts = countCooccurrence(titles, projects, rankOf)
	c.findTypes(projects, rankOf)
	c.assign()
	return c.common
}

// commonest returns the numbers of the most used titles. Ties go to the newer.
func commonest(titles *Titles, uses []int32) []int32 {
	numbers := make([]int32, 0, titles.Count())
	for number := int32(titles.Count()) - 1; number > history.Blank; number-- {
		numbers = append(numbers, number)
	}
	slices.SortFunc(numbers, func(a, b int32) int { return int(cmp.Or(uses[b]-uses[a], b-a)) })
	return numbers[:min(len(numbers), commonTitles)]
}

func (c *clustering) findTypes(projects []*history.Project, rankOf map[int32]int) {
	c.types = make([]string, len(c.common))
	for p, numbers := range byProject(c.titles, projects) {
		for j, number := range numbers {
			if rank, common := rankOf[number]; common {
				c.types[rank] = projects[p].Jobs[j].Type
			}
		}
	}
	for rank, jobType := range c.types {
		c.types[rank] = history.Fold(jobType)
	}
}

// assign is leader clustering: each title joins the commoner service that suits it best, or leads its own.
func (c *clustering) assign() {
	members := make([][]int, len(c.common)) // by leader
	for i := range c.common {
		together := func(member int) bool { return c.counts.together(i, member) }
		best, bestAffinity := i, float32(0)
		for leader := range i {
			if members[leader] == nil || slices.ContainsFunc(members[leader], together) {
				continue
			}
			if affinity := c.affinity(i, members[leader]); affinity > bestAffinity {
				best, bestAffinity = leader, affinity
			}
		}
		c.common[i].Service = ID(c.common[best].Number)
		members[best] = append(members[best], i)
	}
}

// affinity is above zero if a title is another wording of a service, whose first member leads it. It is highest
// for a member's title spelt otherwise or with a remark, then for the leader's words, then for its context.
func (c *clustering) affinity(i int, members []int) float32 {
	title, leader := &c.common[i], &c.common[members[0]]
	for _, member := range members {
		if sameSpelling(title, &c.common[member]) || remarksOn(title, &c.common[member]) {
			return 3
		}
	}
	cosine := c.titles.Cosine(&title.Title, &leader.Title)
	switch {
	case c.titles.readSame(title, leader):
		return 1 + cosine
	case cosine > 0 && addsAJob(title, leader):
		return 0
	}
	return c.substitution(i, members[0], cosine >= relatedCosine)
}

// substitution is the similarity of two titles' contexts if one takes the other's place, and otherwise 0.
func (c *clustering) substitution(i, leader int, related bool) float32 {
	jobType := c.types[i]
	if jobType != c.types[leader] || c.counts[i][i] < contextProjects || !related && jobType == "" {
		return 0
	}
	similarity := c.counts.contextSimilarity(i, leader)
	if similarity >= unrelatedContext || related && similarity >= relatedContext {
		return similarity
	}
	return 0
}
