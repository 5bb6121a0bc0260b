package backtest

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/service"
)

// A job is a standard one once this many earlier projects had its title.
const standardFrom = 3

// labelled is a feature that gives each project some labels. Numbers are cut into fixed bands,
// so that nothing about them is learned before the projects are split.
type labelled struct {
	name      string
	paperRank int
	labels    [][]int // by project
	numbers   map[string]int
}

func (f *labelled) add(names ...string) {
	var labels []int
	for _, name := range names {
		name = history.Fold(name)
		if name == "" {
			continue
		}
		if _, known := f.numbers[name]; !known {
			f.numbers[name] = len(f.numbers)
		}
		labels = append(labels, f.numbers[name])
	}
	slices.Sort(labels)
	f.labels = append(f.labels, slices.Compact(labels))
}

// describe returns the features of the paper's Table 2, but for size, of projects in time order.
// The firm's own attributes stand for its division. Features that never vary are left out.
func describe(projects []*history.Project, analyzer service.Analyzer) []*labelled {
	var features []*labelled
	feature := func(name string, paperRank int, of func(*history.Project) []string) {
		f := &labelled{name: name, paperRank: paperRank, numbers: map[string]int{}}
		for _, project := range projects {
			f.add(of(project)...)
		}
		if slices.ContainsFunc(f.labels, func(labels []int) bool { return !slices.Equal(labels, f.labels[0]) }) {
			features = append(features, f)
		}
	}
	feature("Contact", 2, func(p *history.Project) []string { return []string{p.Contact} })
	feature("Customer", 3, func(p *history.Project) []string { return []string{p.Customer} })
	feature("Year", 4, func(p *history.Project) []string { return band(p.Date.Year()) })
	feature("Words in titles", 5, func(p *history.Project) []string { return termsOf(p, analyzer) })
	feature("Lead", 6, func(p *history.Project) []string { return []string{p.Lead} })
	feature("Job types", 7, typesOf)
	feature("Share of standard jobs", 8, standardShare())
	feature("Number of jobs", 9, func(p *history.Project) []string {
		return band(int(2 * math.Log2(float64(len(p.Jobs)))))
	})
	for _, name := range history.CommonAttributes(projects) {
		feature("Column “"+name+"”", 10, func(p *history.Project) []string {
			return []string{history.AttributeValue(p.Attributes, name)}
		})
	}
	feature("New customer", 11, newCustomer())
	feature("Customer’s number of contacts", 12, contactCount())
	return features
}

func band(number int) []string { return []string{strconv.Itoa(number)} }

func termsOf(project *history.Project, analyzer service.Analyzer) []string {
	terms := analyzer.Terms(project.Title)
	for _, job := range project.Jobs {
		terms = append(terms, analyzer.Terms(job.Title)...)
	}
	return terms
}

func typesOf(project *history.Project) []string {
	types := make([]string, len(project.Jobs))
	for i, job := range project.Jobs {
		types[i] = job.Type
	}
	return types
}

// The functions below return features that remember the projects they have been shown.

func standardShare() func(*history.Project) []string {
	earlier := map[string]int{}
	return func(project *history.Project) []string {
		standard, titles := 0, map[string]bool{}
		for _, job := range project.Jobs {
			title := history.Fold(job.Title)
			titles[title] = true
			if earlier[title] >= standardFrom {
				standard++
			}
		}
		for title := range titles {
			earlier[title]++
		}
		return band(4 * standard / len(project.Jobs))
	}
}

func newCustomer() func(*history.Project) []string {
	known := map[string]bool{"": true}
	return func(project *history.Project) []string {
		customer := history.Fold(project.Customer)
		label := strconv.FormatBool(known[customer])
		known[customer] = true
		return []string{label}
	}
}

func contactCount() func(*history.Project) []string {
	known, counts := map[[2]string]bool{}, map[string]uint{}
	return func(project *history.Project) []string {
		customer, contact := history.Fold(project.Customer), history.Fold(project.Contact)
		if pair := [2]string{customer, contact}; contact != "" && !known[pair] {
			known[pair] = true
			counts[customer]++
		}
		return band(bits.Len(counts[customer]))
	}
}
