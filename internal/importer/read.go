// Package importer turns the cells of a firm's files into projects and jobs.
package importer

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// ReadHistory returns the projects in a file, in the file's order, without storing anything.
func ReadHistory(path string) ([]history.Project, error) { return ReadOffers(path) }

// ReadOffers returns the offers in a file in the history format. Offers and their jobs keep the file's order.
func ReadOffers(path string) ([]history.Project, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.New(fault.Invalid, "%v", err)
	}
	defer file.Close()
	sheets, err := sheet.Read(file)
	if err != nil {
		return nil, fault.New(fault.KindOf(err), "%s: %v", path, err)
	}
	known := strings.Split("project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours,size", ",")
	header, places := sheets[0].Rows[0].Cells, map[string]int{}
	var projects []history.Project
	for _, row := range sheets[0].Rows[1:] {
		cell := func(name string) string { return row.Cell(slices.Index(header, name)) }
		bad := func(name string) {
			err = fault.New(fault.Invalid, "%s, line %d, column %q: cannot read %q", path, row.Line, name, cell(name))
		}
		hours := func(name string) history.Hours {
			if cell(name) == "" {
				return history.Hours{}
			}
			value, failed := sheet.ParseNumber(cell(name), sheet.Point)
			if failed != nil {
				bad(name)
			}
			return history.HoursOf(value)
		}
		date := func(name string) history.Date {
			day, failed := sheet.ParseDate(cell(name), sheet.AnyOrder)
			if failed != nil && cell(name) != "" {
				bad(name)
			}
			return day
		}
		key := cell("project")
		if _, seen := places[key]; !seen {
			places[key] = len(projects)
			project := history.Project{ID: history.NewProjectID(key), Key: key, Title: cell("title"), Customer: cell("customer"),
				Contact: cell("contact"), Lead: cell("lead"), Date: date("date"), Size: hours("size")}
			for _, name := range header {
				if !slices.Contains(known, name) && cell(name) != "" {
					project.Attributes = append(project.Attributes, history.Attribute{Name: name, Value: cell(name)})
				}
			}
			projects = append(projects, project)
		}
		project := &projects[places[key]]
		project.Jobs = append(project.Jobs, history.Job{ID: history.NewJobID(key, strconv.Itoa(len(project.Jobs))), Title: cell("job"),
			Type: cell("job_type"), Finished: date("finished"), Estimated: hours("estimated_hours"), Actual: hours("actual_hours")})
		if err != nil {
			return nil, err
		}
	}
	return projects, nil
}
