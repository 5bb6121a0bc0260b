package web

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/service"
)

// editedTitles read alike, are wordings of one starter service, or have nothing in common.
var editedTitles = []string{
	"Editor training", "Redaktionsschulung", "CMS-Schulung", "Kick-off", "Kickoff", "Testing", "Quality assurance",
	"Content migration", "Hosting", "Zither", "Zithers", "Yodel", "Alphorn",
}

func randomHistory(random *rand.Rand) (projects []history.Project, hours float64) {
	for i := range 8 {
		project := pastProject(fmt.Sprint("p", i), fmt.Sprint("Website ", i), "Quay", "A 4 5", "B 8 7", "C 2 3")
		for j, title := range random.Perm(len(editedTitles))[:len(project.Jobs)] {
			project.Jobs[j].Title = editedTitles[title]
			hours += project.Jobs[j].Actual.Value
		}
		projects = append(projects, project)
	}
	return projects, hours
}

// editAtRandom makes one edit. If that is taken, it returns two titles, and whether they must be one service now.
func (s *site) editAtRandom(random *rand.Rand) (did, one, other string, same bool, err error) {
	edits, ctx := s.app.Catalogue, s.ctx()
	one, other = editedTitles[random.IntN(len(editedTitles))], editedTitles[random.IntN(len(editedTitles))]
	found := s.learned().Catalogue().Find(one)
	if found == nil {
		_, err = edits.Add(ctx, one)
		return "add", one, one, true, err
	}
	switch random.IntN(5) {
	case 0:
		return "add the wording", found.Title, other, true, edits.AddWording(ctx, found.Key, other)
	case 1:
		_, err = edits.Merge(ctx, found.Key, other)
		return "merge", found.Title, other, true, err
	case 2:
		return "entitle", found.Title, one, true, edits.Entitle(ctx, found.Key, one)
	case 3:
		if _, err = edits.SplitWording(ctx, found.Key, one); one == found.Title {
			return "split off the title", one, one, true, err
		}
		return "split", found.Title, one, false, err
	}
	return "remove " + one + " from", found.Title, found.Title, true, edits.RemoveWording(ctx, found.Key, one)
}

func TestAnyEditsOfTheCatalogueDoWhatTheySayAndKeepEveryHour(t *testing.T) {
	t.Parallel()
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 1))
		projects, hours := randomHistory(random)
		s, steps := historySite(t, projects), fmt.Sprint("seed ", seed)
		for range 12 {
			did, one, other, same, err := s.editAtRandom(random)
			if kind := fault.KindOf(err); err != nil && (kind == fault.Invalid || kind == fault.Conflict) {
				continue
			}
			must(t, err)
			steps += fmt.Sprintf("; %s %q, %q", did, one, other)
			learned := s.learned()
			services := learned.Catalogue()
			if a, b := services.Find(one), services.Find(other); a == nil || b == nil || (a == b) != same {
				t.Errorf("%s: they mean %s and %s", steps, describeService(a), describeService(b))
				break
			}
			if problem := catalogueProblem(services, learned.Evidence, hours); problem != "" {
				t.Errorf("%s: %s", steps, problem)
				break
			}
		}
	}
}

// catalogueProblem says what is wrong with a catalogue and its history, which must have these actual hours.
func catalogueProblem(services *service.Catalogue, projects []history.Project, hours float64) string {
	for _, s := range services.List() {
		if services.Get(s.Key) != s {
			return fmt.Sprintf("two services have the key %s", s.Key)
		}
		for _, alias := range s.Wordings {
			if (alias.Jobs > 0 || alias.Assigned) && services.Find(alias.Text) != s {
				return fmt.Sprintf("%q is listed under %q, and means another service", alias.Text, s.Title)
			}
		}
	}
	for _, project := range projects {
		for _, job := range project.Jobs {
			if hours -= job.Actual.Value; services.Find(job.Title) == nil {
				return fmt.Sprintf("the past job %q has no service", job.Title)
			}
		}
	}
	if hours != 0 {
		return fmt.Sprintf("%g hours are lost", hours)
	}
	return ""
}

func describeService(s *service.Service) string {
	if s == nil {
		return "nothing"
	}
	return fmt.Sprintf("%q (%s, in %d projects)", s.Title, s.Key, len(s.Projects))
}
