package search

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/curation"
	"precedent/internal/history"
)

func TestNamesComplete(t *testing.T) {
	projects := firm()
	projects[1].Contact, projects[3].Contact, projects[4].Contact = "Ivo", "Ines", "Iris"
	projects[0].Attributes = []history.Attribute{{Name: "division", Value: "Print grün"}}
	projects[0].Jobs = []history.Job{
		{Title: "Screen design", Type: "UI"}, {Title: "Screen design", Type: "Design"},
		{Title: "Screen design", Type: "Design"},
		{Title: "screen Design"}, {Title: "Design review", Type: "Review"}, {Title: "Screendesign"},
	}
	rules := curation.Rules{
		Customers: firmRules.Customers,
		Services:  curation.Services{"own:": {Wordings: []string{"Screen design", "Screendesign"}}},
	}
	names := NewNames(NewListing(projects, rules))
	for what, pair := range map[string][2]any{
		"titles": {
			names.JobTitles("des", 5), []JobTitle{{"Design review", "Review"}, {"Screen design", "Design"}},
		},
		"merged title": {names.JobTitles("scr", 5), []JobTitle{{"Screen design", "Design"}}},
		"type":         {names.TypeOf(" SCREENDESIGN"), "Design"},
		"types":        {names.JobTypes("", 2), []string{"Design", "Review"}},
		"customers":    {names.Customers("", 5), []string{"Acme", "Müller AG", "Zed"}},
		"accents":      {names.Customers("ag mul", 5), []string{"Müller AG"}},
		"spelled out":  {names.Customers("muel", 5), []string{"Müller AG"}},
		"values":       {names.Values("division", "gruen", 5), []string{"Print grün"}},
		"contacts":     {names.Contacts("acme", "i", 5), []string{"Ines", "Ivo"}},
		"any contact":  {names.Contacts("", "ir", 5), []string{"Iris"}},
		"leads":        {names.Leads("", 1), []string{"Ada Fern"}},
		"attributes":   {names.Attributes(), []string{"division"}},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Errorf("%s:\n%s", what, diff)
		}
	}
}

func TestMergersAreSuggested(t *testing.T) {
	var projects []history.Project
	for _, customer := range []string{
		"Bergmühle", "Bergmühle", "Berg-Muhle GmbH", "Bregmühle", "Programme 18", "Programme 180", "Alba", "Alma",
	} {
		projects = append(projects, project(customer, 2020, "", customer, ""))
	}
	for i, titles := range [][]string{
		{"Logo design", "Translation", "Review"}, {"Logo design", "Translation", "Review", "Reviews"},
		{"Logodesign", "Translations"}, {"Transaltion"},
	} {
		projects[i].Jobs = project("", 2020, "", "", "", titles...).Jobs
	}
	names := NewNames(NewListing(projects, curation.Rules{}))
	mill, logo, translation := Spelling{"Bergmühle", 2}, Spelling{"Logo design", 2}, Spelling{"Translation", 2}
	diff := cmp.Diff([]Merger{{Spelling{"Berg-Muhle GmbH", 1}, mill}, {Spelling{"Bregmühle", 1}, mill}},
		names.CustomerMergers())
	if diff != "" {
		t.Error(diff)
	}
	want := []Merger{
		{Spelling{"Logodesign", 1}, logo}, {Spelling{"Translations", 1}, translation},
		{Spelling{"Transaltion", 1}, translation},
	}
	if diff := cmp.Diff(want, names.JobMergers()); diff != "" {
		t.Error(diff)
	}
}
