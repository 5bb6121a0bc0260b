package firm

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/table"
)

// matcher recognises an offer's job in past projects: by its folded title, by another wording
// of it or, if that is set, by its type.
type matcher struct {
	title    string
	wordings []string
	jobType  string
}

func (m matcher) matches(job history.Job) bool {
	return job.Title == m.title || slices.Contains(m.wordings, job.Title) || (m.jobType != "" && job.Type == m.jobType)
}

func (m matcher) column(name string) column {
	return column{name, table.Category, func(o *outline) string {
		if slices.ContainsFunc(o.jobs, m.matches) {
			return With
		}
		return Without
	}}
}

// pastTitle is a job title, with its type and the indexes of the projects that had it, ascending.
type pastTitle struct {
	jobType  string
	projects []int
}

// matchersOf falls back on a job's type where its title is new, and no other job of the offer has that type.
func matchersOf(jobs []history.Job, outlines []*outline) []matcher {
	past := pastTitles(outlines)
	matchers, offered, types := make([]matcher, len(jobs)), map[string]bool{}, map[string]int{}
	for i, job := range jobs {
		matchers[i].title = history.Fold(job.Title)
		offered[matchers[i].title] = true
		types[job.Type]++
	}
	for i, job := range jobs {
		own, known := past[matchers[i].title]
		if !known {
			if types[job.Type] == 1 {
				matchers[i].jobType = job.Type
			}
			continue
		}
		for title, other := range past {
			if !offered[title] && own.replaces(other, len(outlines)) {
				matchers[i].wordings = append(matchers[i].wordings, title)
			}
		}
	}
	return matchers
}

func pastTitles(outlines []*outline) map[string]pastTitle {
	titles := map[string]pastTitle{}
	for i, o := range outlines {
		for _, job := range o.jobs {
			if projects := titles[job.Title].projects; len(projects) == 0 || projects[len(projects)-1] != i {
				titles[job.Title] = pastTitle{job.Type, append(projects, i)}
			}
		}
	}
	return titles
}

// replaces reports whether two titles are wordings of one job: they are of one type, and would by
// chance have met in three projects or more, yet hardly ever did.
func (t pastTitle) replaces(other pastTitle, projects int) bool {
	expected := float64(len(t.projects)*len(other.projects)) / float64(projects)
	if t.jobType == "" || t.jobType != other.jobType || expected < 3 {
		return false
	}
	met := 0
	for _, project := range t.projects {
		if _, both := slices.BinarySearch(other.projects, project); both {
			met++
		}
	}
	return float64(met) <= expected/10
}
