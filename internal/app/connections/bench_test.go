package connections_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"precedent/internal/app/connections"
	"precedent/internal/tracker/trackertest"
)

// largeFirm has 100,000 time entries over five years, on 10,000 tasks in 500 projects.
func largeFirm() (firm trackertest.Firm) {
	const projects, tasksEach, entriesEach, daysEach = 500, 20, 10, 3.65
	random, first := rand.New(rand.NewPCG(1, 2)), time.Date(2021, 11, 1, 0, 0, 0, 0, time.UTC)
	for p := 1; p <= projects; p++ {
		firm.Projects = append(firm.Projects,
			trackertest.Project{ID: p, Name: fmt.Sprint("Project ", p), Customer: fmt.Sprint("Customer ", p%40)})
		for t := range tasksEach {
			task := trackertest.Task{
				ID: len(firm.Tasks) + 1, Project: p, Title: fmt.Sprint("Task ", t), Estimate: 20, Done: true,
			}
			firm.Tasks = append(firm.Tasks, task)
			for range entriesEach {
				day := first.AddDate(0, 0, int(float64(p)*daysEach)+random.IntN(30))
				firm.Entries = append(firm.Entries, trackertest.Entry{
					ID: len(firm.Entries) + 1, Task: task.ID, Person: 1 + random.IntN(3),
					Day: day.Format(time.DateOnly), Hours: float64(1+random.IntN(16)) / 4,
				})
			}
		}
	}
	return firm
}

// BenchmarkConnection includes the time of the fake, which is a Kimai since that sets no rate.
func BenchmarkConnection(b *testing.B) {
	fake := trackertest.New(b, "kimai", largeFirm())
	b.Run("first load", func(b *testing.B) {
		for b.Loop() {
			newFirm(b).load(fake)
		}
	})
	for _, pass := range []struct {
		name string
		run  func(*firm)
	}{
		{"unchanged, everything", func(f *firm) { f.sync() }},
		{"unchanged, hourly", (*firm).anHourLater},
		{"one entry edited, hourly", func(f *firm) {
			fake.Entries[len(fake.Entries)-1].Hours++
			f.anHourLater()
		}},
	} {
		b.Run(pass.name, func(b *testing.B) {
			f := newFirm(b)
			f.load(fake)
			for b.Loop() {
				pass.run(f)
			}
		})
	}
}

// BenchmarkCancel cancels a first load ever later, until it ends by itself, and reports the longest wait.
func BenchmarkCancel(b *testing.B) {
	fake := trackertest.New(b, "kimai", largeFirm())
	var slowest time.Duration
	cancelEverLater := func(work func(context.Context) error) {
		for delay := 100 * time.Millisecond; ; delay += 100*time.Millisecond + delay/3 {
			ctx, cancel := context.WithCancel(b.Context())
			began, timer := time.Now(), time.AfterFunc(delay, cancel)
			err := work(ctx)
			slowest = max(slowest, time.Since(began)-delay)
			timer.Stop()
			if cancel(); !errors.Is(err, context.Canceled) {
				must(b, err)
				return
			}
		}
	}
	for b.Loop() {
		f := newFirm(b)
		f.connect(fake.Tool, fake.Access(trackertest.Token))
		cancelEverLater(func(ctx context.Context) error {
			_, err := f.Sync(ctx, f.id, nil)
			return err
		})
		cancelEverLater(func(ctx context.Context) error {
			_, err := f.Review(ctx, f.connection())
			return err
		})
		cancelEverLater(func(ctx context.Context) error {
			_, err := f.Confirm(ctx, f.id, connections.Decision{Stamp: f.connection().Stamp()})
			return err
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
