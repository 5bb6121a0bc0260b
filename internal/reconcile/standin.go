package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/internal/words"
)

// settleStandIn names a project that has only its file's or its worksheet's name. The same bytes are the same project
// under any name. A worksheet's name, such as "Costing", may stand for another project in each file.
func (s *sheet) settleStandIn(batches []importer.Batch) {
	standIn := s.part.StandIn
	if standIn.Name == "" {
		return
	}
	name := s.nameOfCopy()
	if name == "" && standIn.Name != standIn.AfterFile && !s.ofEntries {
		name = s.nameApart(batches)
	}
	if name == "" {
		return
	}
	part := *s.part // the batch is planned more than once
	part.Headings = slices.Clone(part.Headings)
	for i := range part.Headings {
		if rest, found := strings.CutPrefix(part.Headings[i].Name, standIn.Name); found {
			part.Headings[i].Name = name + rest // a year may follow
		}
	}
	s.part = &part
}

// nameOfCopy returns the name of the project that the same part of the same bytes gave before, or "".
func (s *sheet) nameOfCopy() (name string) {
	files := slices.DeleteFunc(slices.Concat(s.ledger.Files, s.change.Files), func(file source.File) bool {
		return file.Digest != s.file.Digest || !agree(file.Reading, s.file.Reading)
	})
	if s.file.Digest == "" || len(files) < len(s.batch.Parts) {
		return ""
	}
	// Each reading leaves a file for each of its parts, so this part had the one that many files back.
	file := files[len(files)-len(s.batch.Parts)]
	books := s.load(read(s.planner, s.Holding, file.Rows.IDs()))
	for id := range s.named { // not stored yet
		if b := s.books[id]; slices.ContainsFunc(b.Projects, func(row source.ProjectRow) bool { return file.Rows.Has(row.ID) }) {
			books = append(books, b)
		}
	}
	for _, b := range books {
		if h, _ := b.heading(); name == "" || len(h.Name) < len(name) {
			name = h.Name
		}
	}
	return name
}

// nameApart returns another name for a project whose worksheet has the name of other work, or "". Where that work is
// from an earlier import, the name may be the project's own, so the user is asked.
func (s *sheet) nameApart(batches []importer.Batch) string {
	standIn, own, from := s.part.StandIn, worksOf(s.part), ""
	unversioned, _ := importer.SplitVersion(standIn.AfterFile)
	if named := slices.Concat(s.namesakes(standIn.AfterFile), s.namesakes(unversioned)); len(named) > 0 {
		h, _ := named[0].heading()
		return h.Name
	}
	for _, b := range s.namesakes(standIn.Name) {
		var stored []*source.Work
		for _, job := range source.JobsOf(b.Jobs) {
			stored = append(stored, &job.Work)
		}
		isVersion := func(row source.JobRow) bool { return s.isVersionOf(s.seriesName(row.Series)) }
		if s.sameJobs(own, stored) || slices.ContainsFunc(b.Jobs, isVersion) {
			return ""
		}
		from = s.seriesName(b.Jobs[0].Series)
	}
	hasOtherWork := func(batch importer.Batch) bool {
		return slices.ContainsFunc(batch.Parts, func(other importer.Part) bool {
			return s.fold(other.StandIn.Name) == s.fold(standIn.Name) && other.Shape == importer.JobRows &&
				!s.isVersionOf(batch.Name) && !s.sameJobs(own, worksOf(&other))
		})
	}
	if from == "" && !slices.ContainsFunc(batches, hasOtherWork) {
		return ""
	}
	if s.isNew = from != ""; s.isNew && s.isSame(s.index, &s.batch.Answers, standIn.Name, fmt.Sprintf(
		"%s is only the name of a worksheet, and the history has a project of that name from %s, with other hours. "+
			"Is this the same work, or other work that is then called %s?",
		words.Quoted(standIn.Name), words.Quoted(from), words.Quoted(standIn.AfterFile))) {
		s.isNew = false
		return ""
	}
	s.NamedAfterFile = append(s.NamedAfterFile, Renaming{words.Quoted(standIn.Name), words.Quoted(standIn.AfterFile)})
	return standIn.AfterFile
}

// namesakes returns the hand-kept projects with a name, unless their customers or numbers rule out the sheet's.
func (s *sheet) namesakes(name string) []*book {
	var ids []history.ProjectID
	for _, row := range s.directory.search(source.Search{Names: []string{s.fold(name)}}) {
		fits := func(h source.Heading) bool { return s.directory.fits(&row, &h) }
		if !row.Undone && slices.ContainsFunc(s.part.Headings, fits) {
			ids = append(ids, row.Project)
		}
	}
	return slices.DeleteFunc(s.load(distinct(ids)), func(b *book) bool {
		return len(b.Jobs) == 0 || s.sources[b.source].Kind != source.Workbook
	})
}

// isVersionOf reports whether a file, or a series that is named after one, has the name of the sheet's file
// but for the marks of a version.
func (s *sheet) isVersionOf(name string) bool {
	own, _ := importer.SplitVersion(importer.BareName(s.batch.Name))
	other, _ := importer.SplitVersion(importer.BareName(name))
	return own == other
}

// sameJobs reports whether most jobs of the shorter list are in the other, with no figure that speaks against it.
// A template gives different projects the same titles and perhaps estimates, but not the same actual hours.
func (s *sheet) sameJobs(own, others []*source.Work) bool {
	byTitle, same := map[string]*source.Work{}, 0
	for _, work := range others {
		byTitle[s.fold(work.Title)] = work
	}
	for _, work := range own {
		switch other := byTitle[s.fold(work.Title)]; {
		case other == nil:
		case work.Actual.Known && other.Actual.Known:
			if sameHours(work.Actual, other.Actual) {
				same++
			}
		case !work.Estimated.Known || !other.Estimated.Known || sameHours(work.Estimated, other.Estimated):
			same++
		}
	}
	return 2*same > min(len(own), len(others))
}

func worksOf(part *importer.Part) []*source.Work {
	works := make([]*source.Work, len(part.Rows))
	for i := range part.Rows {
		works[i] = &part.Rows[i].Work
	}
	return works
}
