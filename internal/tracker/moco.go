package tracker

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
)

var moco = &Tool{
	Name: "moco", Title: "MOCO", Example: "https://yourfirm.mocoapp.com",
	TokenHelp: "Create a read-only API key for the whole account, in its settings. A user's own key sees only " +
		"what that user does.",

	api:   "/api/v1",
	limit: (120 - burst) / 120.0,
	authorize: func(access Access, header http.Header) {
		header.Set("Authorization", "Token token="+string(access.Token))
	},
	identify: mocoOwner,
	lists:    []list{mocoProjects, mocoActivities},
}

// mocoOwner only tries the key, since an account's key is nobody's.
func mocoOwner(ctx context.Context, c *Client) (Owner, error) {
	_, err := get(ctx, c, c.address("/projects", nil), &[]ref{})
	return Owner{}, err
}

type mocoProject struct {
	ref
	Identifier string  `json:"identifier"`
	Active     bool    `json:"active"`
	Retainer   bool    `json:"retainer"`
	Customer   ref     `json:"customer"`
	Leader     user    `json:"leader"`
	Budget     float64 `json:"budget"`
	Rate       float64 `json:"hourly_rate"`
	Billing    string  `json:"billing_variant"`
	Tasks      []struct {
		ref
		Active bool    `json:"active"`
		Budget float64 `json:"budget"`
		Rate   float64 `json:"hourly_rate"`
	} `json:"tasks"`
}

// rate returns what a budget, which is money, is divided by to give hours. It is 0 where each person has their own.
func (p *mocoProject) rate(ofTask float64) float64 {
	switch {
	case p.Retainer: // its budgets recur
	case p.Billing == "project":
		return p.Rate
	case p.Billing == "task":
		return ofTask
	}
	return 0
}

func mocoProjects(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	var projects []mocoProject
	header, err := get(ctx, c, c.linked(cursor, "/projects", url.Values{"include_archived": {"true"}}), &projects)
	for _, p := range projects {
		into.Projects = append(into.Projects, Project{
			ID: string(p.ID), Code: p.Identifier, Name: p.Name, Customer: p.Customer.Name, Lead: p.Leader.person().Name,
			Size: positive(p.Budget, p.rate(0)), Closed: !p.Active,
		})
		for _, t := range p.Tasks {
			into.Tasks = append(into.Tasks, Task{
				ID: assignment(p.ID, t.ID), Project: string(p.ID), Title: t.Name, Done: !t.Active,
				Estimated: positive(t.Budget, p.rate(t.Rate)),
			})
		}
	}
	return nextLink(header), err
}

func mocoActivities(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	query := url.Values{"from": {cmp.Or(cursor.Since.String(), "1970-01-01")}, "to": {"2999-12-31"}}
	var activities []struct {
		ID      id      `json:"id"`
		User    user    `json:"user"`
		Project ref     `json:"project"`
		Task    ref     `json:"task"`
		Day     moment  `json:"date"`
		Seconds float64 `json:"worked_seconds"` // "seconds" is the billable part
	}
	header, err := get(ctx, c, c.linked(cursor, "/activities", query), &activities)
	for _, a := range activities {
		into.book(Entry{
			ID: string(a.ID), Project: string(a.Project.ID), Task: assignment(a.Project.ID, a.Task.ID),
			Activity: a.Task.Name, Day: a.Day.day, Hours: a.Seconds / secondsPerHour,
		}, a.User.person())
	}
	return nextLink(header), err
}
