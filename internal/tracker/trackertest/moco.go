package trackertest

import (
	"fmt"
	"net/http"
	"strings"
)

func serveMOCO(c *call) {
	const projectRate, taskRate = 100, 80
	switch path := c.r.URL.Path; {
	case !c.signIn(strings.TrimPrefix(c.r.Header.Get("Authorization"), "Token token=")):
		c.refuse(http.StatusUnauthorized)
	case path == "/api/v1/projects":
		all := where(c.projects(), func(p Project) bool { return !p.Closed || c.query("include_archived") == "true" })
		mocoPage(c, all, func(p Project) object {
			billing, rate := "project", float64(projectRate)
			if p.ID%2 == 0 {
				billing, rate = "task", taskRate
			}
			tasks := whole(where(c.Tasks, func(t Task) bool { return t.Project == p.ID }), func(t Task) object {
				return object{
					"id": t.ID, "name": t.Title, "active": !t.Done, "hourly_rate": taskRate,
					"budget": orNull(t.Estimate * rate),
				}
			})
			return object{
				"id": p.ID, "identifier": fmt.Sprint("P", p.ID), "name": p.Name, "active": !p.Closed,
				"retainer": p.Monthly,
				"customer": named(900+p.ID, p.Customer), "leader": mocoUser(3), "budget": nil,
				"billing_variant": billing, "hourly_rate": projectRate, "tasks": tasks,
			}
		})
	case path == "/api/v1/activities" && (c.query("from") == "") != (c.query("to") == ""):
		c.refuse(http.StatusUnprocessableEntity)
	case path == "/api/v1/activities":
		mocoPage(c, c.entries(c.query("from"), false), func(e Entry) object {
			task := c.tasks[e.Task]
			return object{
				"id": e.ID, "date": e.Day, "worked_seconds": e.Hours * 3600, "seconds": 900, "user": mocoUser(e.Person),
				"project": object{"id": task.Project}, "task": named(task.ID, task.Title),
			}
		})
	default:
		c.refuse(http.StatusNotFound)
	}
}

func mocoUser(person int) object {
	return object{"id": person, "firstname": People[person-1][0], "lastname": People[person-1][1]}
}

func mocoPage[T any](c *call, all []T, encode func(T) object) {
	number, size := c.number("page", 1), c.size(100, 100)
	links := fmt.Sprintf(`<%s>; rel="first"`, c.withQuery("page", 1))
	if number*size < len(all) {
		links += fmt.Sprintf(`, <%s>; rel="next"`, c.withQuery("page", number+1))
	}
	c.w.Header().Set("Link", links)
	c.w.Header().Set("X-Total", fmt.Sprint(len(all)))
	c.reply(page(all, (number-1)*size, size, encode))
}
