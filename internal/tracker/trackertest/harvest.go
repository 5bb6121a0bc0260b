package trackertest

import (
	"math"
	"net/http"
	"strings"
)

func serveHarvest(c *call) {
	known := c.signIn(strings.TrimPrefix(c.r.Header.Get("Authorization"), "Bearer "))
	switch path := c.r.URL.Path; {
	case !strings.Contains(c.r.UserAgent(), "@"):
		c.refuse(http.StatusBadRequest)
	case !known || c.r.Header.Get("Harvest-Account-Id") != c.Access("").Account:
		c.refuse(http.StatusUnauthorized)
	case c.number("per_page", 0) > 2000:
		c.refuse(http.StatusUnprocessableEntity)
	case path == "/v2/users/me":
		role := map[bool]string{false: "manager", true: "administrator"}[c.Admin && c.token == Token]
		c.reply(object{"id": 1, "first_name": People[0][0], "last_name": People[0][1], "access_roles": []string{role}})
	case path == "/v2/projects":
		harvestPage(c, "projects", c.projects(), func(p Project) object {
			return object{
				"id": p.ID, "name": p.Name, "code": nil, "client": named(900+p.ID, p.Customer), "is_active": !p.Closed,
				"budget_by": "task", "budget": nil, "budget_is_monthly": p.Monthly, "cost_budget": 5000,
			}
		})
	case path == "/v2/task_assignments":
		harvestPage(c, "task_assignments", c.visibleTasks(), func(t Task) object {
			return object{
				"id": 5000 + t.ID, "project": object{"id": t.Project}, "task": named(t.ID, t.Title),
				"is_active": !t.Done, "budget": orNull(t.Estimate),
			}
		})
	case path == "/v2/time_entries":
		harvestPage(c, "time_entries", c.entries(c.query("from"), true), func(e Entry) object {
			task := c.tasks[e.Task]
			return object{
				"id": e.ID, "spent_date": e.Day, "hours": e.Hours, "rounded_hours": math.Ceil(e.Hours),
				"user": named(e.Person, fullName(e.Person)), "project": object{"id": task.Project},
				"task": named(task.ID, task.Title), "is_running": e.Running,
			}
		})
	default:
		c.refuse(http.StatusNotFound)
	}
}

func harvestPage[T any](c *call, name string, all []T, encode func(T) object) {
	offset, size := c.number("cursor", 0), c.size(c.number("per_page", 2000), 2000)
	links := object{"next": nil}
	if offset+size < len(all) {
		links["next"] = c.withQuery("cursor", offset+size)
	}
	c.reply(object{name: page(all, offset, size, encode), "links": links})
}
