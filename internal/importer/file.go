package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// File is a file to import, with what its user has decided about it.
type File struct {
	Name    string
	Content sheet.Content
	Options Options      // for all of its sheets; an earlier or a saved mapping fills in what they leave open
	Sheets  SheetOptions // for single sheets, in place of all that
	Earlier SheetOptions // what it was read with when it was imported before, or nil
}

// Reader reads files for one firm. The zero Reader has the usual working week and no saved mappings.
type Reader struct {
	Week     sheet.Workweek
	Saved    map[string]Options // by the signature of a header
	Progress func(done, total int)

	offers bool
}

// Reading is what was made of a file.
type Reading struct {
	Name     string
	Sheets   []*Report
	Mappings []Mapping // one for each of the sheets
	Batch    Batch     // incomplete unless Err is nil

	unreadable error
}

// defaultSheetName is a name that says nothing about the sheet.
var defaultSheetName = regexp.MustCompile(`^(?i)(sheet|tabelle|feuil|feuille|blatt)? ?\d*$`)

// Read reads a file. What is wrong with the file is in the reading; the error is the context's.
func (r *Reader) Read(ctx context.Context, file File) (*Reading, error) {
	reading := &Reading{Name: file.Name, Batch: Batch{
		Name: filepath.Base(file.Name), Digest: file.Content.Digest(), Answers: file.Options.Answers, Mappings: SheetOptions{},
	}}
	sheets, err := file.Content.Sheets(ctx, func(first *sheet.Sheet) []int { return r.unneeded(&file, first) })
	reading.unreadable = err
	blocks := blocksOf(sheets)
	var read []*readSheet
	for i := 0; i < len(blocks) && ctx.Err() == nil; i++ {
		s := &blocks[i].Sheet
		header := signature(s)
		mapping := r.mappingOf(&file, i, s.Name, header)
		if reading.Mappings = append(reading.Mappings, mapping); mapping.Decided() {
			reading.Batch.Mappings[i] = mapping.Options
		}
		options := mapping.forOffers(s)
		layout := findLayout(s, options)
		options.Columns = mapping.Columns // only those that the user has named settle a question
		t := newTable(s, layout, options, r.Week)
		t.Signature, t.offers, t.shared = header, r.offers, blocks[i].shared
		t.unnamed = cmp.Or(t.worksheetName(blocks[i].title), t.worksheetName(blocks[i].worksheet),
			BareName(file.Name), noProject)
		reading.Sheets = append(reading.Sheets, t.Report)
		if options.Own.Read == "false" {
			t.Fault, t.declined = "you have left it out", true
		}
		if t.Fault != "" || !t.open() {
			continue
		}
		part, err := t.read(ctx, func(done, total int) {
			if r.Progress != nil {
				r.Progress(i*total+done, len(blocks)*total)
			}
		})
		if err != nil {
			return nil, err
		}
		if len(blocks) > 1 {
			part.Name = s.Name
		}
		if !t.namesProjects() {
			part.StandIn.Name = t.unnamed
		}
		sheet := &readSheet{Report: t.Report, part: part, wanted: options.Own.Read == "true"}
		if first := blocks[i].first; first != i {
			sheet.beside = reading.Sheets[first]
		}
		if t.Fault == "" {
			read = append(read, sheet)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	passOverOtherTables(reading.Sheets, reading.Mappings)
	reading.Batch.Parts = partsOf(read)
	reading.Batch.nameAfterFile()
	for _, report := range reading.Sheets {
		report.body = nil // a preview outlives the cells
	}
	reading.Batch.Reading = reading.fingerprint(r.Week)
	if reading.unreadable == nil {
		reading.unreadable = reading.checkNames(file.Options)
	}
	return reading, nil
}

// unneeded returns the columns of a tool's export that have no use. Of any other sheet, all rows have a say in that.
func (r *Reader) unneeded(file *File, first *sheet.Sheet) []int {
	options := r.mappingOf(file, 0, first.Name, signature(first)).forOffers(first)
	layout := findLayout(first, options)
	if layout.byHand() || nextTable(first) > 0 {
		return nil
	}
	return layout.all(func(column int) bool { return !layout.used(column) && !slices.Contains(layout.Attributes, column) })
}

// worksheetName returns what a worksheet's name says about its project. It says nothing if it is a spreadsheet's or
// a tool's own, or only a word for a project or a version, such as "Quote" or "Final".
func (l *Layout) worksheetName(name string) string {
	base, _ := SplitVersion(name)
	if base == "" || defaultSheetName.MatchString(name) || l.Format.OtherTables || l.Format.labels(Project, label(name)) {
		return ""
	}
	return cleanText(name)
}

// nameAfterFile gives the projects that nothing names the file's name too, with the worksheet's if there are several.
func (b *Batch) nameAfterFile() {
	file := cmp.Or(BareName(b.Name), noProject)
	for i := range b.Parts {
		standIn := &b.Parts[i].StandIn
		differs := func(other Part) bool { return other.StandIn.Name != standIn.Name }
		if standIn.AfterFile = file; standIn.Name != file && slices.ContainsFunc(b.Parts, differs) {
			standIn.AfterFile += " / " + standIn.Name
		}
	}
}

// checkNames refuses options for a column or a worksheet that the file does not have.
func (r *Reading) checkNames(options Options) error {
	wanted := map[string]bool{} // whether a line will do
	for role, name := range options.Columns {
		wanted[name] = slices.Contains(LineRoles, role)
	}
	for _, name := range slices.Concat(options.Attributes, options.Plus[Estimated], options.Plus[Actual]) {
		wanted[name] = false
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		has := func(report *Report) bool { return report.find(name) >= 0 || wanted[name] && report.Line(name) != nil }
		if name != "" && !slices.ContainsFunc(r.Sheets, has) {
			return fault.New(fault.Invalid, "there is no column %q; the header is %s", name, r.Main().someHeaders())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options.Worksheets)) {
		i := slices.IndexFunc(r.Sheets, func(report *Report) bool { return history.Fold(report.Sheet) == name })
		if i < 0 {
			return fault.New(fault.Invalid, "there is no worksheet %q", name)
		}
		if err := (&Reading{Sheets: r.Sheets[i : i+1]}).checkNames(options.Worksheets[name]); err != nil {
			return err
		}
	}
	return nil
}

// Main returns the report on the first sheet that has hours, or else on the first, or nil if the file has no sheets.
func (r *Reading) Main() *Report {
	if len(r.Sheets) == 0 {
		return nil
	}
	return r.Sheets[max(0, slices.IndexFunc(r.Sheets, func(report *Report) bool { return report.Fault == "" }))]
}

// signature identifies a sheet's header, so that a saved mapping finds the files that it is for.
func signature(s *sheet.Sheet) string {
	labels := signedLayout(s).signed
	hash := fnv.New64a()
	for _, label := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		_, _ = hash.Write([]byte(label + "\x00")) // a hash never fails to write
	}
	return fmt.Sprint(hash.Sum64() >> 1)
}

// Refusal is the error of a file that cannot be imported as it stands.
type Refusal struct {
	Settle Question // the option that would help, if there is one
	sheet  string   // its name, if the file has several
	cause  error
}

func (r *Refusal) Error() string { return r.cause.Error() }

func (r *Refusal) Unwrap() error { return r.cause }

// Err returns a *Refusal, which is also a fault, unless the file can be imported.
// A workbook's sheets without hours are passed over, as long as another has some.
func (r *Reading) Err() error {
	if r.unreadable != nil {
		return &Refusal{
			cause: fault.New(cmp.Or(fault.KindOf(r.unreadable), fault.Invalid), "%s: %v", r.Name, r.unreadable),
		}
	}
	for i := range r.Sheets {
		if err := r.unsettled(i); err != nil {
			return err
		}
	}
	return r.SheetErr(0)
}

// SheetErr returns the *Refusal that one of the sheets is a reason for, or nil.
func (r *Reading) SheetErr(i int) error {
	if r.unreadable != nil {
		return r.Err()
	}
	if err := r.unsettled(i); err != nil {
		return err
	}
	switch report := r.Sheets[i]; {
	case r.Main().Fault == "":
		return nil
	case !report.LacksColumn():
		return r.refuse(report, Question{}, report.Fault)
	default:
		return r.refuse(report, Question{Option: ColumnOption, Role: r.Mappings[i].HoursRole()}, report.Fault)
	}
}

// unsettled refuses a sheet that has a question or bad rows.
func (r *Reading) unsettled(i int) error {
	report := r.Sheets[i]
	switch bad := report.Bad; {
	case len(report.Questions) > 0:
		return r.refuse(report, report.Questions[0], report.Questions[0].Text)
	case bad.Count == 0 || r.Mappings[i].SkipBad:
		return nil
	case bad.Count == 1:
		return r.refuse(report, Question{Option: SkipOption}, bad.First[0].Text)
	default:
		text := fmt.Sprintf("%s (the first of %s)", bad.First[0].Text, words.Count(bad.Count, "bad row"))
		return r.refuse(report, Question{Option: SkipOption}, text)
	}
}

func (r *Reading) refuse(report *Report, settle Question, text string) error {
	place, name := r.Name, ""
	if len(r.Sheets) > 1 {
		place, name = fmt.Sprintf("%s, sheet %q", place, report.Sheet), report.Sheet
	}
	return &Refusal{Settle: settle, sheet: name, cause: fault.New(fault.Invalid, "%s: %s", place, text)}
}

// Batches returns the batches of readings, or the errors of those that cannot be imported.
func Batches(readings []*Reading) ([]Batch, error) {
	var batches []Batch
	var refusals []error
	for _, reading := range readings {
		batches, refusals = append(batches, reading.Batch), append(refusals, reading.Err())
	}
	return batches, errors.Join(refusals...)
}
