package connections_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"precedent/internal/app/connections"
	"precedent/internal/history/historytest"
	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/internal/tracker/trackertest"
)

// exports returns the files that a tool would export of the fake's work. MOCO's has no known format.
func exports(fake *trackertest.Fake) []string {
	projects, tasks, spent := map[int]trackertest.Project{}, map[int]trackertest.Task{}, map[int]float64{}
	for _, p := range fake.Projects {
		projects[p.ID] = p
	}
	for _, task := range fake.Tasks {
		tasks[task.ID] = task
	}
	tool := fake.Tool.Name
	entries := map[string]string{
		"redmine": "Project,Date,User,Activity,Issue,Hours\n",
		"jira":    "Issue Key,Issue summary,Hours,Work date,Full name\n",
		"kimai":   "Date,From,To,Duration,User,Customer,Project,Activity\n",
		"harvest": "Date,Client,Project,Task,Hours,First Name,Last Name\n",
		"moco":    "Date,Customer,Project,Job,Hours,Person\n",
	}[tool]
	for _, e := range fake.Entries {
		task, name := tasks[e.Task], trackertest.People[e.Person-1]
		p, person := projects[task.Project], name[0]+" "+name[1]
		spent[e.Task] += e.Hours
		entries += map[string]string{
			"redmine": fmt.Sprintf("%s,%s,%s,Development,Feature #%d: %s,%g", p.Name, e.Day, person, task.ID,
				task.Title, e.Hours),
			"jira": fmt.Sprintf("P%d-%d,%s,%g,%s 09:00,%s", p.ID, task.ID, task.Title, e.Hours, e.Day, person),
			"kimai": fmt.Sprintf("%s,00:30,09:00,%g,%s,%s,%s,%s",
				e.Day, e.Hours, strings.ToLower(name[0][:1]+name[1]), p.Customer, p.Name, task.Title),
			"harvest": fmt.Sprintf("%s,%s,%s,%s,%g,%s,%s", e.Day, p.Customer, p.Name, task.Title, e.Hours,
				name[0], name[1]),
			"moco": fmt.Sprintf("%s,%s,%s,%s,%g,%s", e.Day, p.Customer, p.Name, task.Title, e.Hours, person),
		}[tool] + "\n"
	}
	if !fake.Tool.Tickets {
		return []string{entries}
	}
	tickets := map[string]string{
		"redmine": "#,Project,Tracker,Status,Subject,Estimated time,Spent time,Created\n",
		"jira":    "Summary,Issue key,Issue id,Project name,Status,Original estimate,Time Spent,Created\n",
	}[tool]
	for _, task := range fake.Tasks {
		p, status := projects[task.Project], map[bool]string{false: "Open", true: "Closed"}[task.Done]
		tickets += map[string]string{
			"redmine": fmt.Sprintf("%d,%s,Feature,%s,%s,%g,%g", task.ID, p.Name, status, task.Title, task.Estimate,
				spent[task.ID]),
			"jira": fmt.Sprintf("%s,P%d-%d,%[3]d,%s,%s,%g,%g",
				task.Title, p.ID, task.ID, p.Name, status, task.Estimate*3600, spent[task.ID]*3600),
		}[tool] + ",2026-01-05\n"
	}
	return []string{tickets, entries}
}

func TestHoursOfEarlierExportsCountOnce(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		exported := f.imports(exports(fake)...)
		before, ids := historytest.Outline(f.projects()), f.ids()
		fake.Entry(104).Task, fake.Entry(106).Hours = 12, 5.75
		if fake.Tool.Name == "moco" { // whose export is another source, from which the connection deletes nothing
			fake.Entry(106).Hours -= fake.Entry(105).Hours
		} else {
			fake.Delete(105)
		}
		fake.Entries = append(fake.Entries, trackertest.Entry{
			ID: 107, Task: 11, Person: 3, Day: "2026-12-09", Hours: 2,
		})
		const now = "Brochure: Layout 6/7.5; Shop: Build 6/13*, Design 10/7"
		f.connect(fake.Tool, fake.Access(trackertest.Token))
		f.sync()
		if asked := f.saysSame(); asked > 0 != (fake.Tool.Name == "kimai") {
			t.Errorf("%d questions; only Kimai's export has other names for people", asked)
		}
		f.confirm(false)
		f.wants("connected", now)
		if !slices.Equal(f.ids(), ids) {
			t.Errorf("the IDs went from %v to %v", ids, f.ids())
		}
		f.staysAsItIs("connected")

		imports, err := f.db.Imports(t.Context())
		must(t, err)
		must(t, f.sources.Undo(t.Context(), imports[0].ID))
		f.wants("the connection undone", before)
		f.sync()
		f.saysSame()
		f.confirm(false)
		must(t, f.sources.Undo(t.Context(), exported))
		f.wants("the exports undone", now)
	})
}

func TestAFirstLoadOverExportsOfTheSameWorkChangesNoHours(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.imports(exports(fake)...)
		f.connect(fake.Tool, fake.Access(trackertest.Token))
		f.sync()
		f.saysSame()
		if review := f.review(connections.FirstLoad); review.Changed.Actual != 0 || review.After.Actual != review.Before.Actual {
			t.Errorf("%g h change, and %g h become %g", review.Changed.Actual, review.Before.Actual, review.After.Actual)
		}
	})
}

func TestAWeakFirstLoadLeavesOthersExportedHours(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.imports(exports(fake)...)
		f.connect(fake.Tool, fake.Access(trackertest.WeakToken))
		f.sync()
		f.saysSame()
		if review := f.review(connections.FirstLoad); review.After.Actual != 26.5 || len(review.Came.People) != 1 {
			t.Errorf("the history would have %v h, and the entries of %v came", review.After.Actual, review.Came.People)
		}
	})
}

func TestAnExportAfterConnectingCountsOnce(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		var files []importer.File
		for _, content := range exports(fake) {
			file := importer.File{Name: "export.csv", Content: sheet.ContentOf(content)}
			must(t, file.Options.Set(importer.SameOption, importer.All))
			files = append(files, file)
		}
		_, err := f.sources.Import(t.Context(), files, nil, nil)
		must(t, err)
		f.sync()
		f.wants("read again", agency)
		f.staysAsItIs("read again")
	})
}

func TestReconnectingCountsOnceAndAnotherInstallationAddsUp(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		must(t, f.Disconnect(t.Context(), f.id))
		f.wants("disconnected", agency)
		f.load(fake)
		f.wants("connected again", agency)

		f.load(trackertest.New(t, fake.Tool.Name, trackertest.Firm{
			Projects: []trackertest.Project{{ID: 1, Name: "Atlas", Customer: "Dune", Closed: true}},
			Tasks:    []trackertest.Task{{ID: 11, Project: 1, Title: "Maps", Estimate: 2, Done: true}},
			Entries:  []trackertest.Entry{{ID: 103, Task: 11, Person: 3, Day: "2026-03-02", Hours: 3}},
		}))
		f.wants("the same IDs in another", "Atlas: Maps 2/3; "+agency)
	})
}

func TestNamesakesInOneTrackerStayApart(t *testing.T) {
	eachTool(t, func(_ *testing.T, f *firm, fake *trackertest.Fake) {
		fake.Projects[1].Name, fake.Projects[1].Customer = "Shop", "Acme"
		f.load(fake)
		f.staysAsItIs("namesakes")
		fake.Projects[1].Name = "Brochure"
		f.anHourLater()
		f.wants("one renamed", agency)
	})
}

func TestAPassAsksWhatItCannotKnow(t *testing.T) {
	f, fake := newFirm(t), trackertest.New(t, "harvest", trackertest.Agency())
	f.load(fake)
	f.imports("Project,Customer,Date,Job,Planned,Actual\nAtlas relaunch,Dune,2026-12-01,Maps,8,9\n")
	fake.Projects = append(fake.Projects, trackertest.Project{ID: 3, Name: "Atlas", Customer: "Dune"})
	fake.Tasks = append(fake.Tasks, trackertest.Task{ID: 31, Project: 3, Title: "Maps"})
	fake.Entries = append(fake.Entries, trackertest.Entry{ID: 107, Task: 31, Person: 1, Day: "2026-12-01", Hours: 9})
	f.anHourLater()
	f.review(connections.Questions)
	f.saysSame()
	f.confirm(false)
	f.wants("the same work", "Atlas relaunch: Maps 8/9*; "+agency)
	f.staysAsItIs("answered")
}
