package importer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"precedent/internal/importer"
)

// inventedSheet is a sheet whose generator knows what each hour in it is.
type inventedSheet struct {
	rows [][]string // number, project, task, ID, planned, actual
	want [importer.LeftOut + 1]importer.Figures
}

func (s *inventedSheet) add(fate importer.Fate, hours importer.Figures, cells ...string) {
	s.rows = append(s.rows, append(cells, fmt.Sprint(hours.Estimated), fmt.Sprint(hours.Actual)))
	s.want[fate].Estimated += hours.Estimated
	s.want[fate].Actual += hours.Actual
}

// addProject writes phases of jobs in one of four styles: indented, numbered, with subtotals, or with repeated IDs.
func (s *inventedSheet) addProject(random *rand.Rand, project string, style int) {
	for phase := range 1 + random.IntN(3) {
		var sum importer.Figures
		jobs := make([]importer.Figures, 2+random.IntN(3))
		for i := range jobs {
			jobs[i] = importer.Figures{
				Estimated: float64(1+random.IntN(80)) / 2, Actual: float64(1+random.IntN(90)) / 2,
			}
			sum = importer.Figures{Estimated: sum.Estimated + jobs[i].Estimated, Actual: sum.Actual + jobs[i].Actual}
		}
		if style < 2 {
			number := []string{"", fmt.Sprint(phase + 1)}[style]
			s.add(importer.Total, sum, number, project, fmt.Sprint("Stage ", phase), "")
		}
		for i, hours := range jobs {
			cells := []string{"", project, fmt.Sprint("Chore ", phase, i), ""}
			switch style {
			case 0:
				cells[2] = "   " + cells[2]
			case 1:
				cells[0] = fmt.Sprintf("%d.%d", phase+1, i+1)
			case 3:
				cells[3] = fmt.Sprint("T", phase, i)
			}
			s.add(importer.Counted, hours, cells...)
			if style == 3 && random.IntN(2) == 0 {
				s.add(importer.Repeated, hours, "", project, cells[2]+" again", cells[3])
			}
		}
		if style == 2 {
			s.add(importer.Total, sum, "", "", "Subtotal", "")
		}
	}
}

func TestEveryHourIsAccountedFor(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := inventedSheet{rows: [][]string{{"No", "Project", "Task", "Task ID", "Planned", "Actual"}}}
		style := random.IntN(4)
		for project := range 1 + random.IntN(3) {
			s.addProject(random, fmt.Sprint("Boat ", project), style)
		}
		if random.IntN(2) == 0 {
			s.add(importer.Total, s.want[importer.Counted], "", "", "Total", "")
		}
		file := []string{"", "Hours of the yard\n\n"}[random.IntN(2)]
		order, separator := random.Perm(5), []string{",", ";", "\t"}[random.IntN(3)]
		for _, row := range s.rows {
			cells := []string{row[0]} // an outline's numbers come first
			for _, column := range order {
				cells = append(cells, row[column+1])
			}
			file += strings.Join(cells, separator) + "\n"
		}

		reading := readText(t, file, "sums jobs")
		if err := reading.Err(); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, file)
		}
		account := reading.Main().Account
		var stated, kept importer.Figures
		for fate, want := range s.want {
			if got := account.Shares[fate].Figures; got != want {
				t.Fatalf("seed %d, %s: got %v, want %v\n%s", seed, importer.Fate(fate), got, want, file)
			}
			stated = importer.Figures{Estimated: stated.Estimated + want.Estimated, Actual: stated.Actual + want.Actual}
		}
		for _, row := range reading.Batch.Parts[0].Rows {
			kept.Estimated += row.Estimated.Value
			kept.Actual += row.Actual.Value
		}
		if account.Stated != stated || kept != s.want[importer.Counted] {
			t.Fatalf("seed %d: stated %v and kept %v, want %v\n%s", seed, account.Stated, kept, s.want, file)
		}
	}
}
