//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"precedent/internal/app/sources"
	"precedent/internal/sheet"
)

// importLimit is a limit, and a file that reaches it or, with past at 1, just passes it.
type importLimit struct {
	name, refusal string
	file          func(past int) func(io.Writer)
}

func importLimits(b *testing.B) []importLimit {
	const markup = 2000 // of a workbook, beside its rows
	const titles = 5000 // learning from a history whose titles never recur takes more; see BenchmarkLargeFile
	padded := func(cells ...string) func(io.Writer) {
		header := "Project,Job,Planned,Actual" + strings.Repeat(",Note", len(cells))
		return invented{header, func(int) string { return "Site,Screen,1,2," + strings.Join(cells, ",") }}.rows(1)
	}
	running := invented{"Project,Job,Actual,Amount", func(i int) string {
		return fmt.Sprintf("Site %d,Screen %d,1.5,=SUM(C$2:C%d)", i/8, i, i+2)
	}}
	return []importLimit{
		{"bytes", "The limit is", func(past int) func(io.Writer) { return entryRows.bytes(sheet.MaxFileSize + past) }},
		{"rows", "passes the limit", func(past int) func(io.Writer) {
			return invented{"Date,Project,Job,Person,Hours", func(i int) string {
				return fmt.Sprintf("%s,Site %d,Task %d,Person %d,%d.25", inventedDay(i/500), i/250, i%12, i%500/5, i%3)
			}}.rows(sheet.MaxRows - 1 + past)
		}},
		{"jobs", "at most", func(past int) func(io.Writer) {
			return invented{jobRows.header, func(i int) string {
				return strings.Replace(jobRows.row(i), fmt.Sprint("number ", i), fmt.Sprint(i%titles), 1)
			}}.rows(sources.MaxJobs + past)
		}},
		{"tickets", "at most", func(past int) func(io.Writer) {
			return invented{"Summary,Issue key,Issue Type,Created,Resolved,Original estimate,Time Spent", func(i int) string {
				return fmt.Sprintf("Screen %d,P%d-%d,Task,%s,%[4]s,3600,7200", i%titles, i/30, i%30+1, inventedDay(i/30))
			}}.rows(sources.MaxJobs/2 + past)
		}},
		{"cells", "passes the limit", func(past int) func(io.Writer) {
			const columns = 200
			return invented{"Project,Job,Planned,Actual" + strings.Repeat(",Note", columns-4), func(i int) string {
				return fmt.Sprintf("Site %d,Screen %d,10.37,11.21%s", i/8, i, strings.Repeat(",x", columns-4))
			}}.rows(sheet.MaxCells/columns - 1 + past)
		}},
		{"columns", "columns", func(past int) func(io.Writer) { return wideRows(sheet.MaxColumns + past).rows(500) }},
		{"cell-length", "the cell is longer", func(past int) func(io.Writer) {
			return padded(strings.Repeat("x", sheet.MaxCellLength+past))
		}},
		{"row-length", "line 2 is longer", func(past int) func(io.Writer) {
			cell := strings.Repeat("x", sheet.MaxRowLength/8)
			return padded(cell, cell, cell, cell, cell, cell, cell, cell[len("Site,Screen,1,2,,,,,,,,\n")-past:])
		}},
		{"unzipped", "unzips to more", func(past int) func(io.Writer) {
			return entryRows.workbook(b, sheet.MaxRows, sheet.MaxUnzippedSize-markup+past*2*markup)
		}},
		{"unsaved-formulas", "without their values", func(past int) func(io.Writer) {
			return running.workbook(b, sheet.MaxCalculatedCells+past, sheet.MaxCalculatedSize)
		}},
		{"unsaved-unzipped", "without their values", func(past int) func(io.Writer) {
			one := invented{entryRows.header, func(i int) string { return entryRows.row(i) + strings.Repeat(",=1+1", max(0, 1-i)) }}
			return one.workbook(b, sheet.MaxRows, sheet.MaxCalculatedSize-markup+past*2*markup)
		}},
	}
}

// BenchmarkImportLimits gives a new server a file at each limit, which it must take, and one past it, which it must refuse.
func BenchmarkImportLimits(b *testing.B) {
	for _, limit := range importLimits(b) {
		for past, side := range []string{"at", "past"} {
			b.Run(limit.name+"/"+side, func(b *testing.B) {
				path, f := writtenFile(b, limit.file(past)), newFirm(b)
				f.client.Timeout = 0
				for b.Loop() {
					got, err := f.sendFile("/api/import", "", path)
					noError(b, err)
					refused := got.status == http.StatusRequestEntityTooLarge && strings.Contains(got.body, limit.refusal)
					if past == 0 && got.status != http.StatusOK || past == 1 && !refused {
						b.Errorf("got %d: %.5000s", got.status, got.body)
					}
				}
				f.stopWithinMemory(b)
			})
		}
	}
}
