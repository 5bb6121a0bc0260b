package reconcile

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
)

// nameYears renames the projects of a sheet of jobs that recur a year from their stored namesakes, as the importer
// does within one sheet. The very same actual hours are left to compare, since the year may have been mistyped.
func (s *sheet) nameYears() {
	if s.source.Kind != source.Workbook || s.source.Keyed || s.file.Days.IsZero() {
		return
	}
	s.searchHeadings()
	homes := make([]history.ProjectID, len(s.part.Headings))
	for i := range homes {
		if h := &s.part.Headings[i]; h.Code == "" {
			homes[i] = s.directory.find(s.source, h, false)
		}
	}
	s.load(slices.DeleteFunc(distinct(slices.Clone(homes)), func(id history.ProjectID) bool { return id == 0 }))
	arriving := make([]span, len(homes))
	for i := range s.part.Rows {
		arriving[s.part.Rows[i].Heading].add(&s.part.Rows[i].Work)
	}
	part := *s.part // the batch is planned more than once
	part.Headings = slices.Clone(part.Headings)
	for i, own := range arriving {
		b, h := s.books[homes[i]], &part.Headings[i]
		if homes[i] == 0 || own.days.IsZero() {
			continue
		}
		dated := *h
		dated.Name = importer.NameInYear(h.Name, own.days.First)
		if b == nil || len(b.Jobs) == 0 { // the first year's import was undone, and a later year keeps its name
			s.directory.search(source.Search{Names: s.directory.namesOf(&dated)})
			if s.directory.sourceOf[s.directory.find(s.source, &dated, false)] != 0 {
				*h = dated
			}
			continue
		}
		var stored span
		for _, job := range source.JobsOf(b.Jobs) {
			stored.add(&job.Work)
		}
		mayBeCorrected := own.actual.Known && sameHours(own.actual, stored.actual) && !s.named[b.id] &&
			s.batch.Answers.Overlap != source.Adds
		if own.days.Gap(stored.days) >= importer.YearApart && !mayBeCorrected {
			*h = dated
		}
	}
	s.part = &part
}

// span is the days and the actual hours of a project's jobs.
type span struct {
	days   source.Period
	actual history.Hours
}

func (s *span) add(work *source.Work) {
	s.days, s.actual = s.days.With(work.Date), s.actual.Plus(work.Actual)
}
