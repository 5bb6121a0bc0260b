// Package trackertest has a fake of each tracker's API on loopback, with the traps that its makers describe.
package trackertest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"

	"precedent/internal/tracker"
)

// The tokens that a fake knows. Both are those of People[0].
const (
	Token     = "tok-Everyone-5f1c"
	WeakToken = "tok-OwnHours-77ab" // sees only its own time entries, and in Kimai no budgets
)

// People book the hours. A person's ID is the index plus 1.
var People = [][2]string{{"Ada", "Fern"}, {"Ben", "Okoro"}, {"Cleo", "Marsh"}}

// Firm is invented work.
type Firm struct {
	Projects []Project
	Tasks    []Task
	Entries  []Entry
}

// Project is one of a firm's projects.
type Project struct {
	ID             int
	Name, Customer string
	Closed         bool
	Hidden         bool // it is in no reply, and nor is anything in it
	Monthly        bool // its budgets recur, in the tools that have such
}

// Task is a ticket or an activity.
type Task struct {
	ID, Project int
	Title       string
	Estimate    float64
	Done        bool
}

// Entry is a time entry.
type Entry struct {
	ID, Task, Person int
	Day              string
	Hours            float64
	Running          bool // in the tools that have timers; the others have no such entry yet
}

// Agency returns a small firm. Shop has 16 h estimated and 19 h worked, and Brochure 6 h and 7.5 h.
func Agency() Firm {
	return Firm{
		Projects: []Project{
			{ID: 1, Name: "Shop", Customer: "Acme"}, {ID: 2, Name: "Brochure", Customer: "Birch", Closed: true},
		},
		Tasks: []Task{{11, 1, "Design", 10, true}, {12, 1, "Build", 6, false}, {21, 2, "Layout", 6, true}},
		Entries: []Entry{
			{ID: 101, Task: 21, Person: 1, Day: "2026-02-02", Hours: 3},
			{ID: 102, Task: 21, Person: 2, Day: "2026-02-03", Hours: 4.5},
			{ID: 103, Task: 11, Person: 1, Day: "2026-12-01", Hours: 5},
			{ID: 104, Task: 11, Person: 2, Day: "2026-12-02", Hours: 7.25},
			{ID: 105, Task: 12, Person: 2, Day: "2026-12-03", Hours: 2},
			{ID: 106, Task: 12, Person: 1, Day: "2026-12-04", Hours: 4.75},
		},
	}
}

// Fake is a running tracker. Change it only while no request is under way, or within Intercept.
type Fake struct {
	Firm
	Tool     *tracker.Tool
	URL      string
	PageSize int  // the most records in a page, if below the tool's own limit
	Admin    bool // Token is an administrator's
	OldKimai bool // it gives budgets only one record at a time
	// Intercept sees each request first, and reports whether it has answered it.
	Intercept func(http.ResponseWriter, *http.Request) bool
	Requests  []string // as path and query

	mutex sync.Mutex
}

// New starts a fake of the named tool. It fails the test on any request but a GET.
func New(tb testing.TB, tool string, firm Firm) *Fake {
	f := &Fake{Firm: firm, Tool: tracker.Named(tool)}
	serve := map[string]func(*call){
		"redmine": serveRedmine, "jira": serveJira, "kimai": serveKimai, "harvest": serveHarvest, "moco": serveMOCO,
	}[tool]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if r.Method != http.MethodGet {
			tb.Errorf("%s %s would write to the tracker", r.Method, r.URL)
		}
		if f.Requests = append(f.Requests, r.URL.RequestURI()); f.Intercept == nil || !f.Intercept(w, r) {
			serve(&call{Fake: f, w: w, r: r})
		}
	}))
	tb.Cleanup(server.Close)
	f.URL = server.URL
	return f
}

// Change makes a change that another process is to see. The race detector cannot tell that its requests come later.
func (f *Fake) Change(change func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	change()
}

// Access returns the way into the fake with a token.
func (f *Fake) Access(token string) tracker.Access {
	return tracker.Access{Address: f.URL, Email: "ada@example.com", Account: "4711", Token: tracker.Token(token)}
}

// Entry returns the time entry with an ID.
func (f *Firm) Entry(id int) *Entry {
	return &f.Entries[slices.IndexFunc(f.Entries, func(e Entry) bool { return e.ID == id })]
}

// Delete removes the time entries with these IDs.
func (f *Firm) Delete(ids ...int) {
	f.Entries = slices.DeleteFunc(f.Entries, func(e Entry) bool { return slices.Contains(ids, e.ID) })
}

// object is a JSON object of a reply.
type object = map[string]any

// call is one request.
type call struct {
	*Fake
	w     http.ResponseWriter
	r     *http.Request
	token string
	tasks map[int]Task // that it sees
}

// signIn reports whether a token is known. Any other sees no project.
func (c *call) signIn(token string) bool {
	c.token, c.tasks = token, map[int]Task{}
	seen := map[int]bool{}
	for _, p := range c.projects() {
		seen[p.ID] = true
	}
	for _, task := range c.Tasks {
		if seen[task.Project] {
			c.tasks[task.ID] = task
		}
	}
	return c.known()
}

func (c *call) known() bool { return c.token == Token || c.token == WeakToken }

func (c *call) projects() []Project {
	return where(c.Projects, func(p Project) bool { return c.known() && !p.Hidden })
}

func (c *call) visibleTasks() []Task {
	return where(c.Tasks, func(t Task) bool { return c.tasks[t.ID].ID != 0 })
}

func (c *call) project(id int) Project {
	return c.Projects[slices.IndexFunc(c.Projects, func(p Project) bool { return p.ID == id })]
}

// entries returns those that the token sees from a day on.
func (c *call) entries(from string, running bool) []Entry {
	return where(c.Entries, func(e Entry) bool {
		return e.Day >= from && (c.token == Token || e.Person == 1) && (running || !e.Running) &&
			c.tasks[e.Task].ID != 0
	})
}

func (c *call) query(name string) string { return c.r.URL.Query().Get(name) }

func (c *call) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(c.query(name)); err == nil {
		return n
	}
	return otherwise
}

// size returns how many records a page has, of those that were asked for.
func (c *call) size(asked, most int) int {
	if c.PageSize > 0 {
		most = min(most, c.PageSize)
	}
	return min(asked, most)
}

// withQuery returns the request's address with one value set.
func (c *call) withQuery(name string, value int) string {
	query := c.r.URL.Query()
	query.Set(name, strconv.Itoa(value))
	return c.URL + c.r.URL.Path + "?" + query.Encode()
}

func (c *call) reply(body any) {
	c.w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(c.w).Encode(body) // the client may have gone
}

// refuse repeats the token, as a careless server would.
func (c *call) refuse(status int) { http.Error(c.w, "refused: "+c.token, status) }

func where[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

// page returns some records as JSON objects.
func page[T any](all []T, offset, size int, encode func(T) object) []object {
	objects := []object{}
	for _, item := range all[min(offset, len(all)):min(offset+size, len(all))] {
		objects = append(objects, encode(item))
	}
	return objects
}

func whole[T any](all []T, encode func(T) object) []object { return page(all, 0, len(all), encode) }

func fullName(person int) string { return People[person-1][0] + " " + People[person-1][1] }

func named(id int, name string) object { return object{"id": id, "name": name} }

// orNull writes a figure that was never set as null.
func orNull(figure float64) any {
	if figure == 0 {
		return nil
	}
	return figure
}
