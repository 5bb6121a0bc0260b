package forgotten

import (
	"slices"

	"precedent/internal/corpus"
)

// namedJob is a title together with what history makes of it.
type namedJob struct {
	spelling string
	title    corpus.Vector
	kind     int32
}

func (m *Model) name(spelling string) namedJob {
	title := m.corpus.JobTitle.Vector(spelling)
	return namedJob{spelling, title, m.wordings.kind(spelling, &title)}
}

// among reports whether one of some jobs is of this kind, or reads like it and has never met it.
func (m *Model) among(jobs []namedJob, kind int32) bool {
	for i := range jobs {
		job := &jobs[i]
		if job.kind == kind || m.corpus.JobTitle.Cosine(&job.title, kind) >= sameWords &&
			!m.wordings.addsAJob(job.spelling, &job.title, kind) && !m.met(job.kind, kind) {
			return true
		}
	}
	return false
}

// met reports whether two kinds occur together, judging by the newest projects of the rarer.
func (m *Model) met(a, b int32) bool {
	const enough = 200
	if a <= corpus.Blank || b <= corpus.Blank {
		return false
	}
	if len(m.having.Of(a)) > len(m.having.Of(b)) {
		a, b = b, a
	}
	projects := m.having.Of(a)
	projects = projects[max(len(projects)-enough, 0):]
	var both float32
	for _, project := range projects {
		both += is(slices.Contains(m.kinds.Of(project), b))
	}
	return both > rarely*float32(len(projects))
}

// overlap returns the first present job whose title contains a suggested one or is contained in it,
// under either's usual wording too, unless history shows them to be different jobs.
func (m *Model) overlap(present []namedJob, suggested namedJob) string {
	theirs := m.readings(&suggested)
	for i := range present {
		for _, mine := range m.readings(&present[i]) {
			contained := func(other corpus.Text) bool { return within(mine, other) || within(other, mine) }
			if slices.ContainsFunc(theirs, contained) && !m.met(present[i].kind, suggested.kind) {
				return present[i].spelling
			}
		}
	}
	return ""
}

func (m *Model) readings(job *namedJob) []corpus.Text {
	if job.kind <= corpus.Blank {
		return []corpus.Text{job.title.Text}
	}
	return []corpus.Text{job.title.Text, m.corpus.JobTitle.Numbered(job.kind).Text}
}

func within(part, whole corpus.Text) bool {
	return len(part.Terms) > 0 && part.Novel == 0 &&
		!slices.ContainsFunc(part.Terms, func(term int32) bool { return !slices.Contains(whole.Terms, term) })
}
