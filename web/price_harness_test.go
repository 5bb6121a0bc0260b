package web

import (
	"fmt"
	"strconv"

	"precedent/internal/history"
)

// websites are ten projects with Build and Design. Eight had Training, five Photos and two a Blog. Design took from
// 24 to 60 h on an estimate of 40, and the other jobs just what was estimated.
func websites() []history.Project {
	projects := make([]history.Project, 10)
	for i := range projects {
		day := history.NewDate(2025, 1, 1) + history.Date(10*i)
		p := history.Project{Key: fmt.Sprint("W", i), Title: "Website", Customer: "Alpenvelo", Date: day}
		add := func(of int, title string, estimated, actual float64) {
			if i < of {
				p.Jobs = append(p.Jobs, history.Job{
					Title: title, Type: "Other", Finished: day + 30,
					Estimated: history.HoursOf(estimated), Actual: history.HoursOf(actual),
				})
			}
		}
		add(10, "Build", 100, 100)
		add(10, "Design", 40, float64(24+4*i))
		add(8, "Training", 10, 10)
		add(5, "Photos", 10, 10)
		add(2, "Blog", 20, 20)
		projects[i] = p
	}
	return projects
}

// website is an offer of 180 h and 10% on top, all at 150 and without a reserve: CHF 29,700. An hour less saves 165.
// Build (1) is a must and Photos (4) a could. Design (2), Training (3) and Blog (5) have no priority.
func website(s *site) drafting {
	s.tb.Helper()
	s.seedHistory(websites())
	d := s.draft("Website", "Build\tOther\t100\nDesign\tOther\t40\nTraining\tOther\t10\nPhotos\tOther\t10\n"+
		"Blog\tOther\t20\nManagement\tOther\t10%")
	d.set(0, "reserve", "none")
	d.set(0, "customer", "Alpenvelo")
	d.setPrice(1, "priority", "must")
	d.setPrice(4, "priority", "could")
	return d
}

// tryPrice types into a field of the Price tab, on a page that is up to date and shows the steps to the budget.
func (d drafting) tryPrice(job int, field, value string) reply {
	d.site.tb.Helper()
	id := strconv.Itoa(job)
	was := d.fitting().Find("#field-"+id+"-"+field).AttrOr("data-saved", "")
	return d.try("/price/field?fit=1", "job", id, "field", field, "value", value, "was", was)
}

// setPrice is tryPrice for what must succeed.
func (d drafting) setPrice(job int, field, value string) reply {
	d.site.tb.Helper()
	answer := d.tryPrice(job, field, value)
	if answer.Status != 200 {
		d.site.tb.Fatalf("setting %s of %d to %q: %d %s", field, job, value, answer.Status, answer.Body)
	}
	return answer
}

func (d drafting) fitting() reply { return d.site.get(d.url("/price?fit=1")) }

// texts returns the text of each element that a selector matches.
func (r reply) texts(selector string) (texts []string) {
	for i := range r.Find(selector).Length() {
		texts = append(texts, history.Tidy(r.Find(selector).Eq(i).Text()))
	}
	return texts
}
