package table_test

import (
	"slices"
	"sort"
	"testing"

	"precedent/internal/table"
	"precedent/internal/table/tabletest"
)

// BenchmarkKeepNearest finds each row's three nearest among 300, as ANGEL does for every set of columns that it tries.
func BenchmarkKeepNearest(b *testing.B) {
	past := tabletest.Invented(b, 300)
	space := table.NewSpace(past, past.AllColumns(), nil)
	distances := make([][]float64, len(past.Rows))
	for i := range past.Rows {
		for j := range past.Rows {
			distances[i] = append(distances[i], space.Squared(space.Point(i), space.Point(j)))
		}
	}
	const k = 3
	run := func(name string, keep func([]table.Neighbour, table.Neighbour) []table.Neighbour) {
		b.Run(name, func(b *testing.B) {
			room := make([]table.Neighbour, 0, k)
			for b.Loop() {
				for _, row := range distances {
					nearest := room
					for j, distance := range row {
						if len(nearest) < k || distance < nearest[k-1].Distance {
							nearest = keep(nearest, table.Neighbour{Index: j, Distance: distance})
						}
					}
				}
			}
		})
	}
	run("insertion", table.KeepNearest)
	run("slices.Insert", func(nearest []table.Neighbour, candidate table.Neighbour) []table.Neighbour {
		nearest = nearest[:min(len(nearest), k-1)]
		at := sort.Search(len(nearest), func(i int) bool { return nearest[i].Distance > candidate.Distance })
		return slices.Insert(nearest, at, candidate)
	})
}

func TestAnUnknownValueDoesNotCountInTheDistance(t *testing.T) {
	past := tabletest.Parse(t, "size,kind,effort\n10,site,1\n20,site,1\n30,site,1\n110,app,1\n60,,1")
	space, project := table.NewSpace(past, past.AllColumns(), nil), past.NewRow()
	project.Values[0] = 100
	nearest := space.Nearest(project, 2)
	if nearest[0].Index != 3 || nearest[1].Index != 4 {
		t.Errorf("with the kind unknown, the nearest are %v", nearest)
	}
	tabletest.Near(t, "distance by size alone", nearest[0].Distance, 0.1, 1e-9)

	// Two of the four known kinds differ with a chance of 1 − (3/4)² − (1/4)², whichever kind is asked for.
	for kind := range 2 {
		project.Values = []float64{60, float64(kind + 1)}
		tabletest.Near(t, "squared distance to a gap", space.SquaredTo(space.Place(project), 4), 0.375, 1e-9)
	}
}
