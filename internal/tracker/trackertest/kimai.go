package trackertest

import (
	"net/http"
	"strconv"
	"strings"
)

func serveKimai(c *call) {
	if !c.signIn(strings.TrimPrefix(c.r.Header.Get("Authorization"), "Bearer ")) {
		c.refuse(http.StatusUnauthorized)
		return
	}
	hiddenToo := c.query("visible") == "3"
	path := strings.TrimPrefix(c.r.URL.Path, "/api")
	list, last, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	id, _ := strconv.Atoi(last)
	switch {
	case path == "/users/me":
		c.reply(kimaiUser(1))
	case path == "/users" && c.token == WeakToken:
		c.refuse(http.StatusForbidden)
	case path == "/users":
		c.reply(whole([]int{1, 2, 3}, kimaiUser))
	case path == "/customers":
		c.reply(whole(c.projects(), func(p Project) object { return named(900+p.ID, p.Customer) }))
	case path == "/projects":
		all := where(c.projects(), func(p Project) bool {
			return !p.Closed || hiddenToo && c.query("ignoreDates") == "1"
		})
		c.reply(whole(all, func(p Project) object { return c.kimaiProject(p, !c.OldKimai) }))
	case list == "projects":
		c.reply(c.kimaiProject(c.project(id), true))
	case path == "/activities":
		all := where(c.visibleTasks(), func(t Task) bool { return !t.Done || hiddenToo })
		c.reply(whole(all, func(t Task) object { return c.kimaiActivity(t, !c.OldKimai) }))
	case list == "activities":
		c.reply(c.kimaiActivity(c.tasks[id], true))
	case path == "/timesheets":
		c.kimaiTimesheets()
	default:
		c.refuse(http.StatusNotFound)
	}
}

func kimaiUser(person int) object {
	return object{"id": person, "username": strings.ToLower(People[person-1][0]), "alias": fullName(person)}
}

func (c *call) withBudget(record object, hours float64, project int, given bool) object {
	if given && c.token == Token {
		record["timeBudget"], record["budget"], record["budgetType"] = hours*3600, 5000, nil
		if c.project(project).Monthly {
			record["budgetType"] = "month"
		}
	}
	return record
}

func (c *call) kimaiProject(p Project, budget bool) object {
	return c.withBudget(object{"id": p.ID, "name": p.Name, "customer": 900 + p.ID, "visible": !p.Closed},
		0, p.ID, budget)
}

func (c *call) kimaiActivity(t Task, budget bool) object {
	record := object{"id": t.ID, "name": t.Title, "project": t.Project, "visible": !t.Done}
	return c.withBudget(record, t.Estimate, t.Project, budget)
}

func (c *call) kimaiTimesheets() {
	from, _, _ := strings.Cut(c.query("begin"), "T")
	all := c.entries(from, c.query("active") != "0")
	if c.query("user") != "all" {
		all = where(all, func(e Entry) bool { return e.Person == 1 })
	}
	number, size := c.number("page", 1), c.size(c.number("size", 50), 500)
	pages := max(1, (len(all)+size-1)/size)
	if number > pages {
		c.refuse(http.StatusNotFound)
		return
	}
	c.w.Header().Set("X-Total-Pages", strconv.Itoa(pages))
	c.reply(page(all, (number-1)*size, size, func(e Entry) object {
		record := object{
			"id": e.ID, "begin": e.Day + "T00:30:00+0100", "duration": e.Hours * 3600,
			"user": e.Person, "project": c.tasks[e.Task].Project, "activity": e.Task,
		}
		if c.query("full") == "true" && !c.OldKimai {
			record["user"], record["activity"] = kimaiUser(e.Person), named(e.Task, c.tasks[e.Task].Title)
		}
		return record
	}))
}
