package table_test

import (
	"slices"
	"testing"

	"precedent/internal/table"
	"precedent/internal/table/tabletest"
)

func leftOut(layout table.Layout) []string {
	var names []string
	for _, field := range layout.LeftOut() {
		names = append(names, field.Name)
	}
	return names
}

func TestProposeOnPublicTables(t *testing.T) {
	for name, want := range map[string]struct {
		effort, size string
		out          []string
	}{
		"china":         {"Effort", "AFP", []string{"ID", "PDR_AFP", "PDR_UFP", "NPDR_AFP", "NPDU_UFP", "N_effort"}},
		"coc81":         {"actual", "loc", []string{"project_id"}},
		"coc81-dem":     {"effort", "kloc", []string{"id"}},
		"nasa93":        {"act_effort", "equivphyskloc", []string{"recordnumber"}},
		"desharnais":    {"Effort", "PointsAjust", []string{"Project"}},
		"maxwell":       {"Effort", "Size", nil},
		"bailey-basili": {"Effort", "DL", []string{"Project"}},
		"kitchenham": {
			"Actual.effort", "Adjusted.function.points", []string{
				"Project", "Actual.start.date", "Estimated.completion.date",
			},
		},
	} {
		layout, err := table.Propose(tabletest.Source(t, name), "", "")
		if err != nil {
			t.Fatal(err)
		}
		effort, size := layout[layout.Find(table.UseEffort)].Name, layout[layout.Find(table.UseSize)].Name
		if effort != want.effort || size != want.size || !slices.Equal(leftOut(layout), want.out) {
			t.Errorf("%s: effort %s, size %s, left out %v; want %v", name, effort, size, leftOut(layout), want)
		}
	}
}
