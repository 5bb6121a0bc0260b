package trackertest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// serveJira answers an anonymous search too, with nothing.
func serveJira(c *call) {
	email, token, _ := c.r.BasicAuth()
	known := c.signIn(token) && email == c.Access("").Email
	path := strings.TrimPrefix(c.r.URL.Path, "/rest/api/3")
	issue, ofIssue := strings.CutSuffix(strings.TrimPrefix(path, "/issue/"), "/worklog")
	switch {
	case path == "/myself" && !known:
		c.refuse(http.StatusUnauthorized)
	case path == "/myself":
		c.reply(jiraUser(1))
	case path == "/project/search":
		all, size := c.projects(), c.size(c.number("maxResults", 50), 100)
		c.reply(object{"total": len(all), "values": page(all, c.number("startAt", 0), size, func(p Project) object {
			return object{
				"id": strconv.Itoa(p.ID), "key": jiraKey(p), "name": p.Name, "lead": jiraUser(3),
				"projectCategory": object{"id": "7", "name": p.Customer},
			}
		})})
	case path == "/search":
		c.refuse(http.StatusGone)
	case path == "/search/jql":
		c.searchJira()
	case ofIssue:
		id, _ := strconv.Atoi(issue)
		all := where(c.entries("", false), func(e Entry) bool { return e.Task == id })
		c.reply(jiraWorklogs(all, c.number("startAt", 0), c.size(c.number("maxResults", 5000), 5000)))
	default:
		c.refuse(http.StatusNotFound)
	}
}

func jiraKey(p Project) string { return fmt.Sprint("P", p.ID) }

func jiraUser(person int) object {
	return object{"accountId": fmt.Sprint("acct:", person), "displayName": fullName(person)}
}

func jiraWorklogs(all []Entry, offset, size int) object {
	return object{"total": len(all), "worklogs": page(all, offset, size, func(e Entry) object {
		return object{
			"id": strconv.Itoa(e.ID), "author": jiraUser(e.Person), "timeSpentSeconds": e.Hours * 3600,
			"started": e.Day + "T23:30:00.000-0500",
		}
	})}
}

func (c *call) searchJira() {
	if jql := c.query("jql"); jql == "" || strings.HasPrefix(jql, "ORDER") {
		c.refuse(http.StatusBadRequest)
		return
	}
	seen, spent := map[int][]Entry{}, map[int]float64{}
	for _, e := range c.entries("", false) {
		seen[e.Task] = append(seen[e.Task], e)
	}
	for _, e := range where(c.Entries, func(e Entry) bool { return !e.Running }) {
		spent[e.Task] += e.Hours * 3600 // restricted worklogs too
	}
	all, offset, size := c.visibleTasks(), c.number("nextPageToken", 0), c.size(c.number("maxResults", 50), 100)
	reply := object{"issues": page(all, offset, size, func(t Task) object {
		fields := object{
			"summary": t.Title, "project": object{"id": strconv.Itoa(t.Project)}, "issuetype": object{"name": "Task"},
			"status":  object{"statusCategory": object{"key": map[bool]string{false: "new", true: "done"}[t.Done]}},
			"created": "2026-01-05T08:00:00.000+0100", "updated": "2026-12-05T08:00:00.000+0100", "assignee": nil,
			"resolutiondate": nil, "fixVersions": []object{}, "aggregatetimespent": 999999,
			"timeoriginalestimate": orNull(t.Estimate * 3600), "timespent": orNull(spent[t.ID]),
			"worklog": jiraWorklogs(seen[t.ID], 0, c.size(20, 20)),
		}
		if t.Done {
			fields["resolutiondate"] = "2026-12-05T08:00:00.000+0100"
		}
		for name := range fields {
			if !strings.Contains(","+c.query("fields")+",", ","+name+",") {
				delete(fields, name)
			}
		}
		key := fmt.Sprint(jiraKey(c.project(t.Project)), "-", t.ID)
		return object{"id": strconv.Itoa(t.ID), "key": key, "fields": fields}
	})}
	if offset+size < len(all) {
		reply["nextPageToken"] = strconv.Itoa(offset + size)
	}
	c.reply(reply)
}
