package upgrade

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"io"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
)

// The types below are format 1's, which gob knows by their field names. They never change.

type hours struct {
	Value float64
	Known bool
}

type attribute struct{ Name, Value string }

type batch struct {
	Digest string
	Finish []string
	Parts  []part
}

type part struct {
	Format, Shape string
	Keyed         bool
	Grouping      struct{ Projects, Jobs string }
	Headings      []heading
	Rows          []row
}

type heading struct {
	Code, Name, Customer, Contact, Lead, Lesson string
	Size                                        hours
	Attributes                                  []attribute
}

type row struct {
	Heading, Date, Finished int32
	State                   uint8
	Title, Type, Person     string
	Estimated, Actual       hours
	Ticket                  *ticket
}

type ticket struct {
	ID, Number, Parent, ParentTitle, Epic, Version, Component, Activity string
	Updated                                                             int32
}

type project struct {
	ID                                          int64
	Key, Title, Customer, Contact, Lead, Lesson string
	Date                                        int32
	Size                                        hours
	Attributes                                  []attribute
	Jobs                                        []job
}

type job struct {
	ID                int64
	Title, Type       string
	Finished          int32
	Estimated, Actual hours
}

func decodeAll[T any](bundle []byte) (values []T, _ error) {
	for decoder := gob.NewDecoder(bytes.NewReader(bundle)); ; {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
}

func (h hours) converted() history.Hours { return history.Hours{Value: h.Value, Known: h.Known} }

func convertAttributes(old []attribute) (attributes []history.Attribute) {
	for _, a := range old {
		attributes = append(attributes, history.Attribute{Name: a.Name, Value: a.Value})
	}
	return attributes
}

func (p *part) converted() importer.Part {
	estimated := slices.ContainsFunc(p.Rows, func(r row) bool { return r.Estimated.Known })
	actual := slices.ContainsFunc(p.Rows, func(r row) bool { return r.Actual.Known })
	converted := importer.Part{
		Source: importer.SourceOf(p.Format, importer.Shape(p.Shape), estimated, actual), Shape: importer.Shape(p.Shape),
		Grouping: source.Grouping{Projects: source.Level(p.Grouping.Projects), Jobs: source.Level(p.Grouping.Jobs)},
		Rows:     make([]importer.Row, len(p.Rows)),
	}
	if !p.Keyed {
		converted.Source = importer.WithoutKeys(converted.Source)
	}
	for _, h := range p.Headings {
		converted.Headings = append(converted.Headings, source.Heading{
			Code: h.Code, Name: h.Name, Customer: h.Customer, Contact: h.Contact, Lead: h.Lead, Lesson: h.Lesson,
			Size: h.Size.converted(), Attributes: convertAttributes(h.Attributes),
		})
	}
	for i := range p.Rows {
		converted.Rows[i] = p.Rows[i].converted(&p.Headings[p.Rows[i].Heading], converted.Shape)
	}
	return converted
}

func (r *row) converted(of *heading, shape importer.Shape) importer.Row {
	converted := importer.Row{Heading: r.Heading, Work: source.Work{
		Title: r.Title, Type: r.Type, Person: r.Person, Date: history.Date(r.Date), Finished: history.Date(r.Finished),
		State: source.State(r.State), Estimated: r.Estimated.converted(), Actual: r.Actual.converted(),
	}}
	t := r.Ticket
	if t == nil {
		return converted
	}
	converted.Ticket = &source.Ticket{
		ID: t.ID, Number: t.Number, Parent: t.Parent, ParentTitle: t.ParentTitle, Epic: t.Epic, Version: t.Version,
		Component: t.Component, Updated: history.Date(t.Updated),
		Unnumbered: strings.HasPrefix(t.ID, history.Fold(cmp.Or(of.Code, of.Name))+"/"),
	}
	if shape == importer.TimeEntries && t.Activity != "" {
		converted.Booking = &importer.Booking{Activity: t.Activity}
	}
	return converted
}

func decodeProjects(bundle []byte) (projects []history.Project, _ error) {
	groups, err := decodeAll[[]project](bundle)
	for _, p := range slices.Concat(groups...) {
		converted := history.Project{
			ID: history.ProjectID(p.ID), Key: p.Key, Title: p.Title, Customer: p.Customer,
			Contact: p.Contact, Lead: p.Lead, Date: history.Date(p.Date), Size: p.Size.converted(),
			Attributes: convertAttributes(p.Attributes), Lesson: p.Lesson, Jobs: make([]history.Job, len(p.Jobs)),
		}
		for i, j := range p.Jobs {
			converted.Jobs[i] = history.Job{
				ID: history.JobID(j.ID), Title: j.Title, Type: j.Type, Finished: history.Date(j.Finished),
				Estimated: j.Estimated.converted(), Actual: j.Actual.converted(),
			}
		}
		projects = append(projects, converted)
	}
	return projects, err
}
