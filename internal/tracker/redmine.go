package tracker

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"golang.org/x/time/rate"
)

var redmine = &Tool{
	Name: "redmine", Title: "Redmine", Tickets: true, Example: "https://redmine.example.com",
	TokenHelp: "Turn on the REST API under Administration, Settings, API. Then copy the API access key from My account " +
		"of a user who sees all issues and everyone's spent time.",
	Groups: "parent project",

	limit:     rate.Inf,
	authorize: func(access Access, header http.Header) { header.Set("X-Redmine-API-Key", string(access.Token)) },
	identify:  redmineOwner,
	lists:     []list{redmineProjects, redmineIssues, redmineEntries},
	taskPath:  "/issues/%s.json",
	entryPath: "/time_entries/%s.json",
}

func redmineOwner(ctx context.Context, c *Client) (Owner, error) {
	var reply struct {
		User struct {
			user
			Admin bool `json:"admin"`
		} `json:"user"`
	}
	_, err := get(ctx, c, c.address("/users/current.json", nil), &reply)
	if err == nil && reply.User.ID == "" {
		err = c.unreadable("it names no user")
	}
	return Owner{reply.User.person(), reply.User.Admin}, err
}

// redminePage sorts by ID, so that a record that is added meanwhile shifts no other.
func redminePage(c *Client, cursor Cursor, path string, query url.Values) string {
	query.Set("sort", "id")
	query.Set("limit", "100")
	query.Set("offset", cmp.Or(cursor.At, "0"))
	return c.address(path, query)
}

func redmineProjects(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	const activeOrClosed, closed = "1|5", 5 // neither the default nor * lists the closed ones
	var reply struct {
		Total    *int `json:"total_count"`
		Projects []struct {
			ref
			Parent ref `json:"parent"`
			Status int `json:"status"`
		} `json:"projects"`
	}
	address := redminePage(c, cursor, "/projects.json", url.Values{"status": {activeOrClosed}})
	if _, err := get(ctx, c, address, &reply); err != nil {
		return "", err
	}
	for _, p := range reply.Projects {
		into.Projects = append(into.Projects,
			Project{ID: string(p.ID), Name: p.Name, Group: p.Parent.Name, Closed: p.Status == closed})
	}
	return c.nextOffset(cursor.At, len(reply.Projects), reply.Total)
}

type redmineIssue struct {
	ID       id     `json:"id"`
	Subject  string `json:"subject"`
	Project  ref    `json:"project"`
	Tracker  ref    `json:"tracker"`
	Parent   ref    `json:"parent"`
	Assignee ref    `json:"assigned_to"`
	Version  ref    `json:"fixed_version"`
	Category ref    `json:"category"`
	Status   struct {
		Closed *bool `json:"is_closed"` // older releases leave it out
	} `json:"status"`
	Estimated float64 `json:"estimated_hours"`
	Created   moment  `json:"created_on"`
	Updated   moment  `json:"updated_on"`
	Closed    moment  `json:"closed_on"` // stays set after reopening
}

func redmineIssues(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	query := url.Values{"status_id": {"*"}}
	if !cursor.Since.IsZero() {
		query.Set("updated_on", ">="+cursor.Since.String()+"T00:00:00Z")
	}
	var reply struct {
		Total  *int           `json:"total_count"`
		Issues []redmineIssue `json:"issues"`
	}
	if _, err := get(ctx, c, redminePage(c, cursor, "/issues.json", query), &reply); err != nil {
		return "", err
	}
	for _, issue := range reply.Issues {
		task := Task{
			ID: string(issue.ID), Project: string(issue.Project.ID), Title: issue.Subject, Type: issue.Tracker.Name,
			Assignee: issue.Assignee.Name, Parent: string(issue.Parent.ID), Version: issue.Version.Name,
			Component: issue.Category.Name, Created: issue.Created.day, Updated: issue.Updated.day,
			Estimated: positive(issue.Estimated, 1), Done: !issue.Closed.day.IsZero(),
		}
		if issue.Status.Closed != nil {
			task.Done = *issue.Status.Closed
		}
		if task.Done {
			task.Finished = issue.Closed.day
		}
		into.Tasks = append(into.Tasks, task)
	}
	return c.nextOffset(cursor.At, len(reply.Issues), reply.Total)
}

func redmineEntries(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	query := url.Values{}
	if !cursor.Since.IsZero() {
		query.Set("from", cursor.Since.String()) // time entries ignore a filter on updated_on
	}
	var reply struct {
		Total   *int `json:"total_count"`
		Entries []struct {
			ID       id      `json:"id"`
			Project  ref     `json:"project"`
			Issue    ref     `json:"issue"`
			User     ref     `json:"user"`
			Activity ref     `json:"activity"`
			Hours    float64 `json:"hours"`
			Day      moment  `json:"spent_on"`
		} `json:"time_entries"`
	}
	if _, err := get(ctx, c, redminePage(c, cursor, "/time_entries.json", query), &reply); err != nil {
		return "", err
	}
	for _, e := range reply.Entries {
		into.book(Entry{
			ID: string(e.ID), Project: string(e.Project.ID), Task: string(e.Issue.ID), Activity: e.Activity.Name,
			Day: e.Day.day, Hours: e.Hours,
		}, e.User.person())
	}
	return c.nextOffset(cursor.At, len(reply.Entries), reply.Total)
}
