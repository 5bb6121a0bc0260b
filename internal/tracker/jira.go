package tracker

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
)

var jira = &Tool{
	Name: "jira", Title: "Jira Cloud", Tickets: true, Example: "https://yourfirm.atlassian.net",
	TokenHelp: "Create an API token at id.atlassian.com, under Security, for a user who may browse every project. " +
		"It lasts a year at most.",
	EmailHelp: "That of the user whose token it is.",
	Groups:    "project category",

	api:   "/rest/api/3",
	limit: 10,
	authorize: func(access Access, header http.Header) {
		login := access.Email + ":" + string(access.Token)
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(login)))
	},
	identify: jiraOwner,
	lists:    []list{jiraProjects, jiraIssues},
}

type jiraUser struct {
	ID   string `json:"accountId"`
	Name string `json:"displayName"`
}

func jiraOwner(ctx context.Context, c *Client) (Owner, error) {
	var me jiraUser
	_, err := get(ctx, c, c.address("/myself", nil), &me)
	if err == nil && me.ID == "" {
		err = c.unreadable("it names no account, as Jira Data Center does not")
	}
	return Owner{Person: Person(me)}, err
}

func jiraProjects(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	var reply struct {
		Total  *int `json:"total"`
		Values []struct {
			ref
			Key      string   `json:"key"`
			Lead     jiraUser `json:"lead"`
			Category ref      `json:"projectCategory"`
			Archived bool     `json:"archived"`
		} `json:"values"`
	}
	query := url.Values{"startAt": {cmp.Or(cursor.At, "0")}, "maxResults": {"100"}, "expand": {"lead"}}
	if _, err := get(ctx, c, c.address("/project/search", query), &reply); err != nil {
		return "", err
	}
	for _, p := range reply.Values {
		into.Projects = append(into.Projects, Project{
			ID: string(p.ID), Code: p.Key, Name: p.Name, Group: p.Category.Name, Lead: p.Lead.Name, Closed: p.Archived,
		})
	}
	return c.nextOffset(cursor.At, len(reply.Values), reply.Total)
}

const jiraFields = "summary,project,issuetype,assignee,parent,fixVersions,components,status,created,updated," +
	"resolutiondate,timeoriginalestimate,timespent,worklog"

type jiraIssue struct {
	ID     id     `json:"id"`
	Key    string `json:"key"` // changes when the issue moves
	Fields struct {
		Summary    string   `json:"summary"`
		Project    ref      `json:"project"`
		Type       ref      `json:"issuetype"`
		Assignee   jiraUser `json:"assignee"`
		Parent     ref      `json:"parent"`
		Versions   [1]ref   `json:"fixVersions"`
		Components [1]ref   `json:"components"`
		Status     struct {
			Category struct {
				Key string `json:"key"`
			} `json:"statusCategory"`
		} `json:"status"`
		Created   moment       `json:"created"`
		Updated   moment       `json:"updated"`
		Resolved  moment       `json:"resolutiondate"`
		Estimated float64      `json:"timeoriginalestimate"`
		Spent     float64      `json:"timespent"`
		Worklog   jiraWorklogs `json:"worklog"` // the first 20
	} `json:"fields"`
}

type jiraWorklogs struct {
	Total    *int `json:"total"`
	Worklogs []struct {
		ID      id       `json:"id"`
		Author  jiraUser `json:"author"`
		Started moment   `json:"started"`
		Seconds float64  `json:"timeSpentSeconds"`
	} `json:"worklogs"`
}

// jiraIssues reads issues with their worklogs. The feed of worklogs withholds those that were changed
// in the last minute, which would look deleted.
func jiraIssues(ctx context.Context, c *Client, cursor Cursor, into *Records) (string, error) {
	const bookedAhead = 30 // days; logging work updates the issue, but perhaps before the day of the work
	restriction := "project IS NOT EMPTY"
	if !cursor.Since.IsZero() {
		restriction = fmt.Sprintf(`updated >= "%s"`, cursor.Since-bookedAhead)
	}
	query := url.Values{"jql": {restriction + " ORDER BY created ASC"}, "fields": {jiraFields}, "maxResults": {"100"}}
	if cursor.At != "" {
		query.Set("nextPageToken", cursor.At)
	}
	var reply struct {
		Issues []jiraIssue `json:"issues"`
		Next   string      `json:"nextPageToken"`
	}
	if _, err := get(ctx, c, c.address("/search/jql", query), &reply); err != nil {
		return "", err
	}
	if reply.Issues == nil {
		return "", c.lacksList()
	}
	for i := range reply.Issues {
		into.Tasks = append(into.Tasks, reply.Issues[i].task())
		if err := reply.Issues[i].readWorklogs(ctx, c, into); err != nil {
			return "", err
		}
	}
	return reply.Next, nil
}

func (issue *jiraIssue) task() Task {
	f := &issue.Fields
	task := Task{
		ID: string(issue.ID), Key: issue.Key, Project: string(f.Project.ID), Title: f.Summary, Type: f.Type.Name,
		Assignee: f.Assignee.Name, Parent: string(f.Parent.ID), Version: f.Versions[0].Name,
		Component: f.Components[0].Name, Created: f.Created.day, Updated: f.Updated.day,
		Done:      f.Status.Category.Key == "done",
		Estimated: positive(f.Estimated, secondsPerHour), Spent: positive(f.Spent, secondsPerHour),
	}
	if task.Done {
		task.Finished = f.Resolved.day
	}
	return task
}

func (issue *jiraIssue) readWorklogs(ctx context.Context, c *Client, into *Records) error {
	embedded := issue.Fields.Worklog
	if embedded.Total == nil && issue.Fields.Spent == 0 ||
		embedded.Total != nil && *embedded.Total <= len(embedded.Worklogs) {
		issue.book(embedded, into)
		return nil
	}
	const mostPages = 100
	for at, pages := "0", 0; at != ""; pages++ {
		if pages == mostPages {
			return c.unreadable("the worklogs of an issue do not end")
		}
		var page jiraWorklogs
		query := url.Values{"startAt": {at}, "maxResults": {"1000"}}
		_, err := get(ctx, c, c.address("/issue/"+url.PathEscape(string(issue.ID))+"/worklog", query), &page)
		if isDenied(err) { // the search lags behind, and may list an issue that has just been deleted
			return nil
		}
		if err == nil {
			at, err = c.nextOffset(at, len(page.Worklogs), page.Total)
		}
		if err != nil {
			return err
		}
		issue.book(page, into)
	}
	return nil
}

func (issue *jiraIssue) book(page jiraWorklogs, into *Records) {
	for _, w := range page.Worklogs {
		into.book(Entry{
			ID: string(w.ID), Project: string(issue.Fields.Project.ID), Task: string(issue.ID),
			Day: w.Started.day, Start: w.Started.start, Hours: w.Seconds / secondsPerHour,
		}, Person(w.Author))
	}
}
