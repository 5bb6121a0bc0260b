package tracker

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"golang.org/x/time/rate"

	"precedent/internal/history"
)

var kimai = &Tool{
	Name: "kimai", Title: "Kimai", Example: "https://kimai.example.com",
	TokenHelp: "Create a token under API Access in the profile of a user who may see other people's timesheets, " +
		"and the time budgets of projects and activities.",

	api:       "/api",
	limit:     rate.Inf,
	authorize: bearer,
	identify:  kimaiOwner,
	lists:     []list{kimaiProjects, kimaiActivities, kimaiUsers, kimaiTimesheets},
}

func bearer(access Access, header http.Header) {
	header.Set("Authorization", "Bearer "+string(access.Token))
}

// visibleOrHidden is the value of "visible" that lists both.
const visibleOrHidden = "3"

// kimaiRef is another record, which Kimai gives as its ID or, on request, in full.
type kimaiRef struct {
	ID       id     `json:"id"`
	Name     string `json:"name"`
	Alias    string `json:"alias"`
	Username string `json:"username"`
}

func (r *kimaiRef) UnmarshalJSON(text []byte) error {
	type inFull kimaiRef
	if text[0] == '{' {
		return json.Unmarshal(text, (*inFull)(r))
	}
	return r.ID.UnmarshalJSON(text)
}

func (r kimaiRef) person() Person { return Person{ID: string(r.ID), Name: cmp.Or(r.Alias, r.Username)} }

func kimaiOwner(ctx context.Context, c *Client) (Owner, error) {
	var me kimaiRef
	_, err := get(ctx, c, c.address("/users/me", nil), &me)
	return Owner{Person: me.person()}, err
}

// kimaiBudgeted is a project or an activity.
type kimaiBudgeted struct {
	ref
	Customer   kimaiRef `json:"customer"`
	Project    kimaiRef `json:"project"`
	Visible    bool     `json:"visible"`
	TimeBudget *float64 `json:"timeBudget"` // absent without the right to see it
	BudgetType string   `json:"budgetType"`
}

func (b *kimaiBudgeted) hours() history.Hours {
	if b.TimeBudget == nil || b.BudgetType == "month" {
		return history.Hours{}
	}
	return positive(*b.TimeBudget, secondsPerHour)
}

// kimaiBudgets reads a list with its budgets. Older releases give these only one record at a time,
// which is left to a reading of everything.
func kimaiBudgets(ctx context.Context, c *Client, cursor Cursor, path string) (all []kimaiBudgeted, _ error) {
	query := url.Values{"visible": {visibleOrHidden}}
	if path == "/projects" {
		query.Set("ignoreDates", "1")
	}
	if _, err := get(ctx, c, c.address(path, query), &all); err != nil {
		return nil, err
	}
	for i := range all {
		if all[i].TimeBudget != nil || !cursor.Since.IsZero() {
			continue
		}
		_, err := get(ctx, c, c.address(path+"/"+url.PathEscape(string(all[i].ID)), nil), &all[i])
		if err != nil && !isDenied(err) {
			return nil, err
		}
	}
	return all, nil
}

func kimaiProjects(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	var customers []ref
	if _, err := get(ctx, c, c.address("/customers", url.Values{"visible": {visibleOrHidden}}), &customers); err != nil {
		return "", err
	}
	names := map[id]string{}
	for _, customer := range customers {
		names[customer.ID] = customer.Name
	}
	projects, err := kimaiBudgets(ctx, c, cursor, "/projects")
	for _, p := range projects {
		into.Projects = append(into.Projects, Project{
			ID: string(p.ID), Name: p.Name, Customer: names[p.Customer.ID], Size: p.hours(), Closed: !p.Visible,
		})
	}
	return "", err
}

func kimaiActivities(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	activities, err := kimaiBudgets(ctx, c, cursor, "/activities")
	for _, a := range activities {
		task := Task{ID: string(a.ID), Project: string(a.Project.ID), Title: a.Name}
		if task.Project != "" { // a global activity's budget is for all projects together
			task.Estimated, task.Withheld, task.Done = a.hours(), a.TimeBudget == nil, !a.Visible
		}
		into.Tasks = append(into.Tasks, task)
	}
	return "", err
}

func kimaiUsers(ctx context.Context, c *Client, _ Cursor, into *Records) (string, error) {
	var users []kimaiRef
	_, err := get(ctx, c, c.address("/users", url.Values{"visible": {visibleOrHidden}}), &users)
	if isDenied(err) { // listing users is a right of its own, and the timesheets may name them
		return "", nil
	}
	for _, user := range users {
		into.People = append(into.People, user.person())
	}
	return "", err
}

func kimaiTimesheets(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	page, _ := strconv.Atoi(cmp.Or(cursor.At, "1")) // the mark is one that this function has made
	query := url.Values{
		"user": {"all"}, "active": {"0"}, "full": {"true"}, "orderBy": {"id"}, "order": {"ASC"},
		"size": {"500"}, "page": {strconv.Itoa(page)},
	}
	if !cursor.Since.IsZero() {
		query.Set("begin", (cursor.Since-1).String()+"T00:00:00") // its user's time zone may be another
	}
	var timesheets []struct {
		ID       id       `json:"id"`
		User     kimaiRef `json:"user"`
		Project  kimaiRef `json:"project"`
		Activity kimaiRef `json:"activity"`
		Begin    moment   `json:"begin"`
		Duration float64  `json:"duration"`
	}
	header, err := get(ctx, c, c.address("/timesheets", query), &timesheets)
	if page > 1 && statusOf(err) == http.StatusNotFound { // the list has shrunk since the page before
		return "", nil
	}
	if err != nil {
		return "", err
	}
	for _, t := range timesheets {
		into.book(Entry{
			ID: string(t.ID), Project: string(t.Project.ID), Task: string(t.Activity.ID), Activity: t.Activity.Name,
			Day: t.Begin.day, Start: t.Begin.start, Hours: t.Duration / secondsPerHour,
		}, t.User.person())
	}
	if pages, err := strconv.Atoi(header.Get("X-Total-Pages")); len(timesheets) == 0 || err == nil && page >= pages {
		return "", nil
	}
	return strconv.Itoa(page + 1), nil
}
