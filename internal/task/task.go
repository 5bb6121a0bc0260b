// Package task runs long work in the background, with progress and a way to cancel it.
package task

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/parallel"
)

// Ended tasks are remembered this long, for a page that is still asking after them.
const keptFor = time.Hour

// maxRunning bounds the work that a team can pile on one machine.
const maxRunning = 8

// Work does a task and returns the address of the page that shows its result.
type Work func(ctx context.Context, progress func(done, total int)) (next string, err error)

// State is a task at one moment.
type State struct {
	ID          string
	Name        string // tasks with the same name are the same work
	Title       string
	Owner       int64
	Done, Total int
	Ended       bool
	Cancelled   bool
	Next        string // where the result is, once it has ended well
	Err         error
}

type running struct {
	state  State
	cancel context.CancelFunc
	ended  chan struct{}
}

// Runner keeps the tasks of one process.
type Runner struct {
	log        *slog.Logger
	background *parallel.Background

	mutex sync.Mutex
	tasks map[string]*running
}

// NewRunner returns a runner with no tasks.
func NewRunner(log *slog.Logger) *Runner {
	return &Runner{log: log, background: parallel.NewBackground(log), tasks: map[string]*running{}}
}

// Start begins work for the context's actor. If a task of that name is running, it returns that one instead.
func (r *Runner) Start(ctx context.Context, name, title string, work Work) (State, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	busy := 0
	for _, task := range r.tasks {
		if task.state.Ended {
			continue
		}
		if task.state.Name == name {
			return task.state, nil
		}
		busy++
	}
	if busy >= maxRunning {
		return State{}, fault.New(fault.Throttled, "%d long tasks are running already. Try again when one has ended.",
			busy)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	state := State{ID: rand.Text(), Name: name, Title: title, Owner: auth.ActorFrom(ctx).ID}
	task := &running{state: state, cancel: cancel, ended: make(chan struct{})}
	r.tasks[state.ID] = task
	r.background.Go(func() { r.run(ctx, task, work) })
	return state, nil
}

func (r *Runner) run(ctx context.Context, task *running, work Work) {
	progress := func(done, total int) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		task.state.Done, task.state.Total = done, total
	}
	var next string
	err := parallel.Catch(func() (err error) {
		next, err = work(ctx, progress)
		return err
	})
	r.end(task, next, err)
}

func (r *Runner) end(task *running, next string, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	task.state.Ended, task.state.Next, task.state.Err = true, next, err
	task.state.Cancelled = errors.Is(err, context.Canceled)
	if err != nil && !task.state.Cancelled && fault.KindOf(err) == fault.Unexpected {
		r.log.Error("task failed", "task", task.state.Name, "error", err)
	}
	task.cancel()
	close(task.ended)
	time.AfterFunc(keptFor, func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.tasks, task.state.ID)
	})
}

// Wait returns a task's state as soon as it has ended, or after patience has run out.
func (r *Runner) Wait(id string, patience time.Duration) (State, error) {
	r.mutex.Lock()
	task, ok := r.tasks[id]
	r.mutex.Unlock()
	if !ok {
		return State{}, fault.New(fault.NotFound, "That task is no longer known. The server may have been restarted.")
	}
	select {
	case <-task.ended:
	case <-time.After(patience):
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return task.state, nil
}

// Running returns the task of that name that is under way, if there is one.
func (r *Runner) Running(name string) (State, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, task := range r.tasks {
		if task.state.Name == name && !task.state.Ended {
			return task.state, true
		}
	}
	return State{}, false
}

// RunningLike returns the tasks under way whose names begin so, by name.
func (r *Runner) RunningLike(prefix string) (states []State) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, task := range r.tasks {
		if strings.HasPrefix(task.state.Name, prefix) && !task.state.Ended {
			states = append(states, task.state)
		}
	}
	slices.SortFunc(states, func(a, b State) int { return strings.Compare(a.Name, b.Name) })
	return states
}

// Cancel asks a task to stop. Only who started it, or an admin, may do so.
func (r *Runner) Cancel(ctx context.Context, id string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	task, ok := r.tasks[id]
	if !ok {
		return nil
	}
	if actor := auth.ActorFrom(ctx); actor.ID != task.state.Owner && actor.Role < auth.Admin {
		return fault.New(fault.Forbidden, "Someone else started this, so only they or an admin can cancel it.")
	}
	task.cancel()
	return nil
}

// Close cancels every task and waits for them to end.
func (r *Runner) Close() {
	r.mutex.Lock()
	for _, task := range r.tasks {
		task.cancel()
	}
	r.mutex.Unlock()
	r.background.Wait()
}
