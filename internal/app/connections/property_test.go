package connections_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/tracker/trackertest"
)

// changeAtRandom does to a firm what its people might. IDs and names that it gives are made from n.
func changeAtRandom(firm *trackertest.Firm, random *rand.Rand, n int) {
	project, task := &firm.Projects[random.IntN(len(firm.Projects))], &firm.Tasks[random.IntN(len(firm.Tasks))]
	entry := &trackertest.Entry{}
	if len(firm.Entries) > 0 {
		entry = &firm.Entries[random.IntN(len(firm.Entries))]
	}
	day, hours := fmt.Sprintf("2026-%02d-%02d", 9+random.IntN(4), 1+random.IntN(3)), float64(1+random.IntN(4))
	switch random.IntN(14) {
	case 0:
		firm.Projects = append(firm.Projects, trackertest.Project{ID: n, Name: fmt.Sprint("New ", n), Customer: "Acme"})
	case 1:
		project.Name = fmt.Sprint("Renamed ", n)
	case 2:
		project.Closed = !project.Closed
	case 3:
		firm.Tasks = append(firm.Tasks, trackertest.Task{ID: n, Project: project.ID, Title: fmt.Sprint("Task ", n)})
	case 4:
		task.Title = fmt.Sprint("Retitled ", n)
	case 5:
		task.Estimate, task.Done = hours-1, !task.Done
	case 6:
		task.Project = project.ID
	case 7:
		if id := task.ID; len(firm.Tasks) > 1 {
			firm.Entries = slices.DeleteFunc(firm.Entries, func(e trackertest.Entry) bool { return e.Task == id })
			firm.Tasks = slices.DeleteFunc(firm.Tasks, func(t trackertest.Task) bool { return t.ID == id })
		}
	case 8:
		entry.Task = task.ID
	case 9:
		entry.Day, entry.Hours, entry.Person = day, hours, 1+random.IntN(3)
	case 10:
		firm.Delete(entry.ID)
	default:
		firm.Entries = append(firm.Entries,
			trackertest.Entry{ID: n, Task: task.ID, Person: 1 + random.IntN(3), Day: day, Hours: hours})
	}
}

// hoursIn sums a firm's estimated and actual hours by project and task, leaving out those with none.
func hoursIn(firm *trackertest.Firm) map[string][2]float64 {
	sums := map[string][2]float64{}
	for _, task := range firm.Tasks {
		sum := [2]float64{task.Estimate}
		for _, entry := range firm.Entries {
			if entry.Task == task.ID {
				sum[1] += entry.Hours
			}
		}
		i := slices.IndexFunc(firm.Projects, func(p trackertest.Project) bool { return p.ID == task.Project })
		if sum != [2]float64{} {
			sums[firm.Projects[i].Name+"/"+task.Title] = sum
		}
	}
	return sums
}

func hoursOf(projects []history.Project) map[string][2]float64 {
	sums := map[string][2]float64{}
	for _, p := range projects {
		for _, job := range p.Jobs {
			name := p.Title + "/" + job.Title
			if sum := sums[name]; job.Estimated.Positive() || job.Actual.Positive() {
				sums[name] = [2]float64{sum[0] + job.Estimated.Value, sum[1] + job.Actual.Value}
			}
		}
	}
	return sums
}

func TestTheHistoryHasWhatTheTrackerHas(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
				random, n := rand.New(rand.NewPCG(seed+1, 1)), 1000
				if fake.PageSize = 0; seed%2 == 1 && fake.Tool.Name != "moco" {
					f.imports(exports(fake)...)
				}
				before := hoursOf(f.projects())
				f.connect(fake.Tool, fake.Access(trackertest.Token))
				for pass := range 12 {
					if f.sync().Waits() != "" {
						f.saysSame()
						f.confirm(true)
					}
					if got, want := hoursOf(f.projects()), hoursIn(&fake.Firm); !maps.Equal(got, want) {
						t.Fatalf("pass %d:\ngot  %v\nwant %v", pass, got, want)
					}
					if again := f.sync(); again.Imported != nil || again.Waits() != "" {
						t.Fatalf("pass %d changes the history a second time", pass)
					}
					for range 1 + random.IntN(5) {
						n++
						changeAtRandom(&fake.Firm, random, n)
					}
				}
				imports, err := f.db.Imports(t.Context())
				must(t, err)
				must(t, f.sources.Undo(t.Context(), imports[0].ID))
				if got := hoursOf(f.projects()); !maps.Equal(got, before) {
					t.Errorf("undone:\ngot  %v\nwant %v", got, before)
				}
			})
		})
	}
}
