package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"precedent/internal/sheet"
)

func TestLongTextsFarDownAnExportAreWholeWhereTheyAreUsed(t *testing.T) {
	const tickets = 1500
	long := strings.Repeat("Lörem ipsum ", 20)
	var file strings.Builder
	file.WriteString("Summary,Issue key,Issue Type,Created,Resolved,Original estimate,Time Spent,Description,Team\n")
	for i := range tickets {
		fmt.Fprintf(&file, "%s%d,P%[2]d-1,Task,2024-01-08,2024-01-20,3600,7200,%[1]sdescribed,%[1]steam\n", long, i)
	}
	for option, want := range map[string]string{
		"attribute Team": fmt.Sprint(long, tickets-1), "column job=Description": long + "described",
	} {
		reading := readText(t, file.String(), option)
		if err := reading.Err(); err != nil {
			t.Fatal(err)
		}
		part := reading.Batch.Parts[0]
		last := part.Rows[tickets-1]
		if last.Title != want || last.Actual.Value != 2 {
			t.Errorf("%s: got %q with %v", option, last.Title, last.Actual)
		}
		if kept := part.Headings[last.Heading].Attributes; option == "attribute Team" &&
			(len(kept) != 1 || kept[0].Value != long+"team") {
			t.Errorf("got the attributes %q", kept)
		}
	}
}

// BenchmarkWidestSheet reads 500 jobs with as many columns as a file may have.
func BenchmarkWidestSheet(b *testing.B) {
	for name, kind := range map[string]struct{ header, row, further string }{
		"figures": {"Project,Job,Planned,Actual", "Site %d,Screen %d,10.37,11.21", "2%03d"},
		"words":   {"Project,Job,Planned,Actual", "Site %d,Screen %d,10.37,11.21", "Note %d"},
		"history": {"project,job,estimated_hours,actual_hours", "P%d,Screen %d,10.37,11.21", "Note %d"},
		"jira": {
			"Issue key,Summary,Issue Type,Created,Resolved,Original estimate,Time Spent",
			"P%d-%d,Screen,Task,2024-01-08,2024-01-20,3600,7200", "Note %d",
		},
	} {
		b.Run(name, func(b *testing.B) {
			var file strings.Builder
			line := func(start, further string, number func(column int) int) {
				file.WriteString(start)
				for column := strings.Count(start, ",") + 1; column < sheet.MaxColumns; column++ {
					fmt.Fprintf(&file, ","+further, number(column))
				}
				file.WriteString("\n")
			}
			line(kind.header, "Field %d", func(column int) int { return column })
			for i := range 500 {
				line(fmt.Sprintf(kind.row, i/8, i), kind.further, func(column int) int { return (i + 1) * column % 997 })
			}
			for b.Loop() {
				if got := readText(b, file.String()); got.Main() == nil || got.Main().Used != 500 {
					b.Fatalf("it was not read: %v", got.Err())
				}
			}
		})
	}
}
