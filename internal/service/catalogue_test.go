package service_test

import (
	"slices"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/service"
)

// project takes jobs as "title" or "title:type".
func project(jobs ...string) history.Project {
	var p history.Project
	for _, job := range jobs {
		title, jobType, _ := strings.Cut(job, ":")
		p.Jobs = append(p.Jobs, history.Job{Title: title, Type: jobType})
	}
	return p
}

func learn(projects ...history.Project) *service.Catalogue {
	return service.Learn(projects, search.NewAnalyzer(projects, nil))
}

// firm has software projects, in which testing has two names, and print projects, some of which combine two jobs.
func firm() *service.Catalogue {
	return learn(slices.Repeat([]history.Project{
		project("Kick-off", "Code", "Code review", "Review code", "Testing:Test"),
		project("Kickoff", "Code", "Code review", "Review code", "Testing:Test"),
		project("Kick-off", "Code", "Code review", "Review code", "Quality assurance:Test"),
		project("Concept", "Logo design:Design", "Printing", "Übersetzung"),
		project("Concept and logo design:Design", "Printing", "CMS"),
	}, 10)...)
}

func TestSame(t *testing.T) {
	services := firm()
	for _, c := range []struct {
		why, a, b string
		want      bool
	}{
		{"case", "PRINTING", "Printing", true},
		{"spacing", "Kickoff", "Kick off", true},
		{"a compound", "Logodesign", "Logo design", true},
		{"accents and a plural", "Ubersetzungs", "Übersetzung", true},
		{"other word forms", "Tests", "Testing", true},
		{"a remark", "Printing (second run)", "Printing", true},
		{"two remarks", "Printing (second run)", "Printing (proofs)", true},
		{"one takes the other's place", "Quality assurance", "Tests", true},
		{"both new to history", "Wedding cakes", "Cake for the wedding", true},
		{"new, with a remark", "Catering (evening)", "Catering", true},
		{"they occur together", "Code review", "Review code", false},
		{"a part of the title", "Code", "Code review", false},
		{"a further job", "Concept and logo design", "Logo design", false},
		{"one letter", "Painting", "Printing", false},
		{"no plural", "CM", "CMS", false},
		{"other numbers", "Release 1.12", "Release 11.2", false},
		{"new and unlike", "Flowers", "Catering", false},
		{"no titles", "", "", false},
	} {
		a, b := services.Read(c.a), services.Read(c.b)
		if services.Same(a, b) != c.want || services.Same(b, a) != c.want {
			t.Errorf("%s: %q and %q are not %v both ways round", c.why, c.a, c.b, c.want)
		}
	}
}

func TestAServiceHasItsUsualTitleAndItsProjects(t *testing.T) {
	services := firm()
	id := services.Read("quality assurance").Service
	if got := services.Usual(id).Text; got != "Testing" {
		t.Errorf("the usual title is %q", got)
	}
	if got := services.Projects(id); len(got) != 30 || !slices.Equal(got[:4], []int32{0, 1, 2, 5}) {
		t.Errorf("the projects are %v", got)
	}
	if services.OfJob(14) != id || !slices.Contains(services.OfProject(2), id) || len(services.OfProject(4)) != 3 {
		t.Errorf("job 14 is of %v, and project 2 has %v", services.OfJob(14), services.OfProject(2))
	}
	// Of 13 titles, the two for the kick-off are one service, and so are the two for testing.
	if got := len(slices.Collect(services.All())); got != 11 {
		t.Errorf("there are %d services", got)
	}
	if services.Read("Flowers").Service != service.Unknown || services.Read(" ").Service != service.Untitled {
		t.Error("a title that history lacks has a service")
	}
}

func TestOverlap(t *testing.T) {
	services := firm()
	for pair, want := range map[[2]string]bool{
		{"Concept", "Concept and logo design"}:      true,
		{"Flowers", "Flowers and cake"}:             true,
		{"Quality assurance", "Testing and launch"}: true,
		{"Code", "Code review"}:                     false,
		{"Concept", "Printing"}:                     false,
		{"", "Printing"}:                            false,
	} {
		if got := services.Overlap(services.Read(pair[0]), services.Read(pair[1])); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}

func TestServicesAreDistinctIfTheyAreCommonAndOccurTogether(t *testing.T) {
	rare := learn(slices.Repeat([]history.Project{project("Code", "Code review")}, 4)...)
	for _, c := range []struct {
		why      string
		services *service.Catalogue
		other    string
		want     bool
	}{
		{"together in thirty projects", firm(), "Code review", true},
		{"never together", firm(), "Printing", false},
		{"unknown", firm(), "Catering", false},
		{"together in only four", rare, "Code review", false},
	} {
		code, other := c.services.Read("Code"), c.services.Read(c.other)
		if got := c.services.Distinct(code.Service, other.Service); got != c.want {
			t.Errorf("%s: got %v", c.why, got)
		}
	}
}
