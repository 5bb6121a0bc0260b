package trackertest

import "net/http"

// serveRedmine answers a wrong key with the public view, in which there is nothing.
func serveRedmine(c *call) {
	known := c.signIn(c.r.Header.Get("X-Redmine-API-Key"))
	offset, limit := c.number("offset", 0), c.size(c.number("limit", 25), 100)
	switch c.r.URL.Path {
	case "/users/current.json":
		if !known {
			c.refuse(http.StatusUnauthorized)
			return
		}
		c.reply(object{"user": object{
			"id": 1, "firstname": People[0][0], "lastname": People[0][1], "admin": c.Admin && c.token == Token,
			"api_key": c.token,
		}})
	case "/projects.json":
		all := where(c.projects(), func(p Project) bool { return !p.Closed || c.query("status") == "1|5" })
		c.reply(object{"total_count": len(all), "projects": page(all, offset, limit, func(p Project) object {
			status := map[bool]int{false: 1, true: 5}[p.Closed]
			return object{"id": p.ID, "name": p.Name, "status": status, "parent": named(900+p.ID, p.Customer)}
		})})
	case "/issues.json": // no issue has been updated lately
		all := where(c.visibleTasks(), func(t Task) bool {
			return (!t.Done || c.query("status_id") == "*") && (c.query("updated_on") == "" || !t.Done)
		})
		c.reply(object{"total_count": len(all), "issues": page(all, offset, limit, func(t Task) object {
			return object{
				"id": t.ID, "subject": t.Title, "project": named(t.Project, c.project(t.Project).Name),
				"tracker": named(2, "Feature"), "status": object{"id": 1, "is_closed": t.Done},
				"estimated_hours": orNull(t.Estimate), "total_estimated_hours": 999,
				"created_on": "2026-01-05T08:00:00Z", "updated_on": "2026-12-05T08:00:00Z",
				"closed_on": "2026-12-05T08:00:00Z", // an open one has been reopened
			}
		})})
	case "/time_entries.json":
		all := c.entries(c.query("from"), false)
		c.reply(object{"total_count": len(all), "time_entries": page(all, offset, limit, func(e Entry) object {
			return object{
				"id": e.ID, "project": object{"id": c.tasks[e.Task].Project}, "issue": object{"id": e.Task},
				"user": named(e.Person, fullName(e.Person)), "activity": named(9, "Development"),
				"hours": e.Hours, "spent_on": e.Day, "comments": "a private remark",
			}
		})})
	default:
		c.refuse(http.StatusNotFound)
	}
}
