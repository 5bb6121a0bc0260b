//go:build linux || darwin

package main

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/app/connections"
	"precedent/internal/tracker/trackertest"
)

// bookedFirm has 2,000 entries of one hour, on 200 finished tasks in 40 projects.
func bookedFirm() (firm trackertest.Firm) {
	for p := 1; p <= 40; p++ {
		firm.Projects = append(firm.Projects, trackertest.Project{ID: p, Name: fmt.Sprint("Project ", p), Closed: true})
		for job := range 5 {
			task := trackertest.Task{ID: len(firm.Tasks) + 1, Project: p, Title: fmt.Sprint("Task ", job), Estimate: 12, Done: true}
			firm.Tasks = append(firm.Tasks, task)
			for day := 1; day <= 10; day++ {
				firm.Entries = append(firm.Entries, trackertest.Entry{
					ID: len(firm.Entries) + 1, Task: task.ID, Person: 1, Day: fmt.Sprintf("2026-03-%02d", day), Hours: 1,
				})
			}
		}
	}
	return firm
}

func actualHoursIn(t *testing.T, dir string) (sum float64) {
	exported, _, err := run(t, "export", "--data", dir)
	noError(t, err)
	rows, err := csv.NewReader(strings.NewReader(exported)).ReadAll()
	noError(t, err)
	column := slices.Index(rows[0], "actual_hours")
	for _, row := range rows[1:] {
		hours, err := strconv.ParseFloat(row[column], 64)
		noError(t, err)
		sum += hours
	}
	return sum
}

// Each round changes every entry, so a pass that was stored in part would give a sum between the old and the new.
func TestKilledDuringASync(t *testing.T) {
	dir, fake := t.TempDir(), trackertest.New(t, "kimai", bookedFirm())
	a, err := app.Open(t.Context(), app.Config{Dir: dir})
	noError(t, err)
	_, err = a.Connections.Connect(t.Context(), fake.Tool, connections.Settings{Access: fake.Access(trackertest.Token)})
	noError(t, err)
	noError(t, a.Close())
	_, _, _ = run(t, "sync", "--data", dir) // it fails, since a first load waits to be confirmed
	_, _, err = run(t, "sync", "--data", dir, "kimai", "--confirm")
	noError(t, err)

	rebook := func(hours float64) (sum float64) {
		fake.Change(func() {
			for i := range fake.Entries {
				fake.Entries[i].Hours = hours
			}
		})
		return hours * float64(len(fake.Entries))
	}
	before, began := rebook(2), time.Now()
	launch(t, nil, "sync", "--data", dir).finish(t)
	takes, stored := time.Since(began), 0
	for round := range *kills {
		after := rebook(float64(3 + round%2))
		p := launch(t, nil, "sync", "--data", dir)
		time.Sleep(takes * time.Duration(round+1) / time.Duration(*kills))
		p.kill()
		if got := actualHoursIn(t, dir); got == after {
			stored++
		} else if got != before {
			t.Fatalf("round %d: the kill left %v h, between %v h and %v h", round, got, before, after)
		}
		launch(t, nil, "sync", "--data", dir).finish(t)
		if got := actualHoursIn(t, dir); got != after {
			t.Fatalf("round %d: the next sync left %v h, and not %v h", round, got, after)
		}
		before = after
	}
	checkDatabaseAndBackups(t, dir)
	t.Logf("%d kills: %d passes were stored whole, and the others not at all", *kills, stored)
}
