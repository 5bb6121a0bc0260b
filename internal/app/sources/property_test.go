package sources

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
)

// tracker plays a time tracker whose users book, correct, delete and rebook hours, and rename things.
type tracker struct {
	*rand.Rand
	starts   bool // its export has start times
	entries  []booked
	projects []string
	today    history.Date
}

type booked struct {
	day                   history.Date
	person, project, task int
	start, minutes        int
}

const (
	people, tasks = 3, 4
	window        = 21 // days in an export
)

func (k *tracker) workWeek() {
	for range 7 {
		k.today++
		for person := range people {
			// Each project is booked on daily, so every export names it. No one books one length twice a day.
			for slot, quarters := range k.Perm(12)[:len(k.projects)] {
				k.entries = append(k.entries, booked{
					k.today, person, slot, k.IntN(tasks), 8 + 3*slot, 15 * (1 + quarters),
				})
			}
		}
	}
	for range 6 {
		i := len(k.entries) - 1 - k.IntN(5*people*len(k.projects))
		switch e := &k.entries[i]; k.IntN(4) {
		case 0:
			e.minutes += 200
		case 1:
			e.project = k.IntN(len(k.projects))
		case 2:
			e.task = k.IntN(tasks)
		default:
			k.entries = slices.Delete(k.entries, i, i+1)
		}
	}
	if k.IntN(3) == 0 {
		k.projects[k.IntN(len(k.projects))] = fmt.Sprint("Name ", k.Uint32())
	}
}

func (k *tracker) export() string {
	text := harvest
	if k.starts {
		text = toggl
	}
	for _, e := range k.entries {
		switch length := fmt.Sprintf("%d:%02d", e.minutes/60, e.minutes%60); {
		case e.day <= k.today-window:
		case k.starts:
			text += fmt.Sprintf("P%d,Acme,%s,T%d,,%s,%d:00,%s\n", e.person, k.projects[e.project], e.task, e.day,
				e.start, length)
		default:
			text += fmt.Sprintf("%s,Acme,%s,T%d,,%s,0,P%d,S\n", e.day, k.projects[e.project], e.task, length, e.person)
		}
	}
	return text
}

// truth sums the tracker's own entries, in minutes by project and task.
func (k *tracker) truth() map[string]int {
	sums := map[string]int{}
	for _, e := range k.entries {
		sums[fmt.Sprintf("%s/T%d", k.projects[e.project], e.task)] += e.minutes
	}
	return sums
}

func (f firm) minutes() map[string]int {
	sums := map[string]int{}
	for _, p := range f.projects() {
		for _, job := range p.Jobs {
			sums[p.Title+"/"+job.Title] += int(job.Actual.Value*60 + 0.5)
		}
	}
	return sums
}

func TestOverlappingExportsAddUpToTheTrackerAndCanBeUndone(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			k := &tracker{
				Rand: rand.New(rand.NewPCG(seed, 1)), starts: seed%2 == 0,
				projects: []string{"Shop", "Film", "Care"}, today: history.NewDate(2024, 1, 1),
			}
			f := newFirm(t)
			exports, results := map[int]string{}, map[int]*ImportResult{}
			for week := range 6 {
				k.workWeek()
				exports[week] = k.export()
				results[week] = f.imports(exports[week])
				if diff := cmp.Diff(k.truth(), f.minutes()); diff != "" {
					t.Fatalf("week %d:\n%s", week, diff)
				}
			}
			// Without any one import, the history is what the others give by themselves.
			for _, week := range k.Perm(len(exports)) {
				f.undo(results[week])
				delete(exports, week)
				fresh := newFirm(t)
				for _, kept := range slices.Sorted(maps.Keys(exports)) {
					fresh.imports(exports[kept])
				}
				if diff := cmp.Diff(byTask(fresh.minutes()), byTask(f.minutes())); diff != "" {
					t.Fatalf("without week %d:\n%s", week, diff)
				}
			}
		})
	}
}

// byTask leaves the projects out, since exports that do not overlap cannot show that one was renamed.
func byTask(minutes map[string]int) map[string]int {
	sums := map[string]int{}
	for name, sum := range minutes {
		sums[name[len(name)-2:]] += sum
	}
	return sums
}
