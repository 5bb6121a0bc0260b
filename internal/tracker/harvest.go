package tracker

import (
	"context"
	"net/http"
	"net/url"
	"slices"
)

var harvest = &Tool{
	Name: "harvest", Title: "Harvest", Address: "https://api.harvestapp.com", Example: "https://api.harvestapp.com",
	TokenHelp:   "As an administrator, create a personal access token at id.getharvest.com, under Developers.",
	EmailHelp:   "Harvest asks every program for a contact, in case its requests cause trouble.",
	AccountHelp: "The number that Harvest shows with the token.",

	api:   "/v2",
	limit: (100 - burst) / 15.0,
	authorize: func(access Access, header http.Header) {
		bearer(access, header)
		header.Set("Harvest-Account-Id", access.Account)
		header.Set("User-Agent", "Precedent ("+access.Email+")")
	},
	identify: harvestOwner,
	lists:    []list{harvestProjects, harvestTasks, harvestEntries},
}

const harvestPageSize = "2000"

type harvestLinks struct {
	Next string `json:"next"`
}

func harvestOwner(ctx context.Context, c *Client) (Owner, error) {
	var me struct {
		ID    id       `json:"id"`
		First string   `json:"first_name"`
		Last  string   `json:"last_name"`
		Roles []string `json:"access_roles"`
	}
	_, err := get(ctx, c, c.address("/users/me", nil), &me)
	return Owner{user{me.ID, me.First, me.Last}.person(), slices.Contains(me.Roles, "administrator")}, err
}

func harvestProjects(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	var reply struct {
		Links    harvestLinks `json:"links"`
		Projects []struct {
			ref
			Code     string  `json:"code"`
			Client   ref     `json:"client"`
			Active   bool    `json:"is_active"`
			Budget   float64 `json:"budget"`
			BudgetBy string  `json:"budget_by"`
			Monthly  bool    `json:"budget_is_monthly"`
		} `json:"projects"`
	}
	_, err := get(ctx, c, c.linked(cursor, "/projects", url.Values{"per_page": {harvestPageSize}}), &reply)
	if err == nil && reply.Projects == nil {
		err = c.lacksList()
	}
	for _, p := range reply.Projects {
		project := Project{
			ID: string(p.ID), Code: p.Code, Name: p.Name, Customer: p.Client.Name, Closed: !p.Active,
			OtherBudgets: p.BudgetBy != "task" || p.Monthly,
		}
		if p.BudgetBy == "project" && !p.Monthly {
			project.Size = positive(p.Budget, 1)
		}
		into.Projects = append(into.Projects, project)
	}
	return reply.Links.Next, err
}

func harvestTasks(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	var reply struct {
		Links       harvestLinks `json:"links"`
		Assignments []struct {
			Project ref     `json:"project"`
			Task    ref     `json:"task"`
			Active  bool    `json:"is_active"`
			Budget  float64 `json:"budget"`
		} `json:"task_assignments"`
	}
	_, err := get(ctx, c, c.linked(cursor, "/task_assignments", url.Values{"per_page": {harvestPageSize}}), &reply)
	if err == nil && reply.Assignments == nil {
		err = c.lacksList()
	}
	for _, a := range reply.Assignments {
		into.Tasks = append(into.Tasks, Task{
			ID: assignment(a.Project.ID, a.Task.ID), Project: string(a.Project.ID), Title: a.Task.Name,
			Done: !a.Active, Estimated: positive(a.Budget, 1),
		})
	}
	return reply.Links.Next, err
}

func harvestEntries(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	query := url.Values{"per_page": {harvestPageSize}}
	if !cursor.Since.IsZero() {
		query.Set("from", cursor.Since.String())
	}
	var reply struct {
		Links   harvestLinks `json:"links"`
		Entries []struct {
			ID      id      `json:"id"`
			User    ref     `json:"user"`
			Project ref     `json:"project"`
			Task    ref     `json:"task"`
			Day     moment  `json:"spent_date"`
			Hours   float64 `json:"hours"` // rounded_hours is what is invoiced
			Running bool    `json:"is_running"`
		} `json:"time_entries"`
	}
	_, err := get(ctx, c, c.linked(cursor, "/time_entries", query), &reply)
	if err == nil && reply.Entries == nil {
		err = c.lacksList()
	}
	for _, e := range reply.Entries {
		into.book(Entry{
			ID: string(e.ID), Project: string(e.Project.ID), Task: assignment(e.Project.ID, e.Task.ID),
			Activity: e.Task.Name, Day: e.Day.day, Hours: e.Hours, Running: e.Running,
		}, e.User.person())
	}
	return reply.Links.Next, err
}
