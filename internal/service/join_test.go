package service_test

import (
	"strings"
	"testing"

	"precedent/data/catalogue"
	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/service"
)

// learnFrom makes a project of each list of jobs. A job is a title, or a title, a colon and a type.
func learnFrom(lists ...string) *service.Catalogue {
	projects := make([]history.Project, len(lists))
	for i, list := range lists {
		for job := range strings.SplitSeq(list, "; ") {
			title, jobType, _ := strings.Cut(job, ": ")
			projects[i].Jobs = append(projects[i].Jobs, history.Job{Title: title, Type: jobType})
		}
	}
	return service.Learn(projects, search.NewAnalyzer(projects, nil))
}

func TestWordingsOfOneStarterEntryAreOneService(t *testing.T) {
	c := learnFrom("Inhaltsübernahme (40 Seiten): Pflege", "Inhaltsübernahme", "Content transfer (blog)")
	found := c.Find("Reprise des contenus (90 pages)")
	if found.Key != "content-migration" || found.Title != "Inhaltsübernahme" || len(found.Projects) != 3 ||
		found.Type != "Pflege" || found.Unit != "pages" {
		t.Errorf("found %+v", found)
	}
	if got := c.Text("Content transfer", "de"); got != found.Starter.Text.DE {
		t.Errorf("its German text is %q", got)
	}
}

func TestWordingsThatProjectsHaveTogetherStayApart(t *testing.T) {
	c := learnFrom("Editor training; Shop training", "Editor training; Shop training", "Editor training")
	editors, shop := c.Find("Editor training"), c.Find("Shop training")
	if editors.Key != "editor-training" || shop.Starter != nil || c.Find("CMS-Schulung") != editors {
		t.Errorf("the trainings are %+v and %+v", editors, shop)
	}
	if _, listed := editors.Alias("Shop training"); listed {
		t.Error("a service lists the other's title")
	}
}

func TestAServiceThatIsNewToAFirmGetsTheTypeOfItsLikeWork(t *testing.T) {
	if got := learnFrom("Editor training: Unterricht").Find("Admin training").Type; got != "Unterricht" {
		t.Errorf("the type is %q", got)
	}
}

func TestEveryStarterNameFindsItsEntry(t *testing.T) {
	c := learnFrom()
	for _, starter := range catalogue.Services() {
		for _, wording := range service.WordingsOf(&starter) {
			if found := c.Find(wording); found == nil || string(found.Key) != starter.Key {
				t.Errorf("%q does not find %s", wording, starter.Key)
			}
		}
	}
}

func TestAUnitSettlesWhichServiceATitleMeans(t *testing.T) {
	c := learnFrom()
	for title, want := range map[string]string{
		"Migration (90 pages)": "Content migration", "Import (400 products)": "Product data import",
	} {
		if found := c.Find(title); found == nil || found != c.Find(want) {
			t.Errorf("%q means %+v, want %s", title, found, want)
		}
	}
	if found := c.Find("Glazing (40 pages)"); found != nil {
		t.Errorf("glazing is taken for %s", found.Title)
	}
}

func TestEveryStarterPeriodIsOne(t *testing.T) {
	for _, s := range learnFrom().List() {
		if err := s.Period.Check(); err != nil {
			t.Errorf("%s: %v", s.Key, err)
		}
	}
}
