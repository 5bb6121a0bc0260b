package main

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
)

// tableFlags say how to read a table.
type tableFlags struct {
	effort, size    string
	drop, keep      []string
	categories      []string
	ratings         []string
	respell, ignore []string
	straysMissing   bool
	omitIncomplete  bool

	// layout is how load read the table.
	layout table.Layout
}

func (f *tableFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.effort, "effort", "", "the `column` that holds each project's effort")
	flags.StringVar(&f.size, "size", "", "the `column` that measures size (default: a guess)")
	flags.StringSliceVar(&f.drop, "drop", nil, "`columns` to leave out, such as those known only afterwards")
	flags.StringSliceVar(&f.keep, "keep", nil,
		"`columns` to use although they look like ids or seem to give the effort away")
	flags.StringSliceVar(&f.categories, "category", nil, "`columns` whose numbers or words are labels without an order")
	flags.StringArrayVar(&f.ratings, "rating", nil, "a rating and its levels from low to high, as `column=a,b,c`")
	flags.StringArrayVar(&f.respell, "respell", nil, "a word to read as another, as `column=from=to`")
	flags.StringArrayVar(&f.ignore, "ignore", nil, "a past `project` to leave out, by its name or as \"line 7\"")
	flags.BoolVar(&f.straysMissing, "strays-missing", false,
		"treat cells that cannot be read, such as #DIV/0! among numbers, as not known")
	flags.BoolVar(&f.omitIncomplete, "omit-incomplete", false,
		"leave out rows with missing values")
}

// load reads a table, and says on standard error what it guessed and left out.
func (f *tableFlags) load(cmd *cobra.Command, path string) (*table.Table, error) {
	source, err := f.read(path, table.Read)
	if err != nil {
		return nil, err
	}
	if f.effort == "" {
		return nil, fault.New(fault.Invalid, "Name the effort column with --effort. The columns are %s.",
			strings.Join(source.Header, ", "))
	}
	if f.layout, err = f.decide(source); err != nil {
		return nil, inTableFile(path, err)
	}
	if source, err = f.withoutStrays(source, source.Strays(f.layout)); err != nil {
		return nil, inTableFile(path, err)
	}
	t, err := table.Build(source, f.layout)
	if err != nil {
		return nil, inTableFile(path, err)
	}
	if t, err = t.WithoutNamed(f.ignore); err != nil {
		return nil, err
	}
	if f.size == "" && t.Size != table.NoSize {
		cmd.PrintErrf("%s counts as the size; --size names another column.\n", t.Columns[t.Size].Name)
	}
	for _, finding := range analysis.LayoutNotes(f.layout) {
		cmd.PrintErrln(finding.Sentence())
	}
	for _, note := range t.Notes {
		cmd.PrintErrln(note)
	}
	if f.omitIncomplete {
		complete := t.Where(table.Row.Complete)
		cmd.PrintErrf("Left out for missing values: %d of %d rows.\n", len(t.Rows)-len(complete.Rows), len(t.Rows))
		return complete, nil
	}
	return t, nil
}

// withoutStrays empties the cells that cannot be read if the flag says so, and otherwise lists them.
func (f *tableFlags) withoutStrays(source table.Source, strays table.Strays) (table.Source, error) {
	if len(strays) > 0 && !f.straysMissing {
		return source, fault.New(fault.Invalid,
			"%s\nMend the file, or add --strays-missing to treat them as not known. --category reads a column as words.",
			fault.Message(strays.Err()))
	}
	return source.Blanked(strays), nil
}

// decide corrects the guessed layout by the flags.
func (f *tableFlags) decide(source table.Source) (table.Layout, error) {
	layout, err := table.Guess(source, f.effort, f.size)
	if err != nil {
		return nil, err
	}
	respellings, _ := f.respellings() // read has refused a malformed one
	if i := slices.IndexFunc(respellings, func(r table.Respelling) bool { return layout.Index(r.Column) < 0 }); i >= 0 {
		return nil, fault.New(fault.Invalid, "The table has no column %q to respell.", respellings[i].Column)
	}
	var corrections []table.Field
	for _, name := range f.keep {
		corrections = append(corrections, table.Field{Name: name})
	}
	for _, name := range f.categories {
		corrections = append(corrections, table.Field{Name: name, Kind: table.Category})
	}
	for _, rating := range f.ratings {
		name, levels, _ := strings.Cut(rating, "=")
		corrections = append(corrections, table.Field{
			Name: name, Kind: table.Rating, Levels: table.SplitLevels(levels),
		})
	}
	for _, correction := range corrections {
		if err := layout.Keep(correction); err != nil {
			return nil, err
		}
	}
	if err := layout.Drop(f.drop); err != nil {
		return nil, err
	}
	if f.size == "" {
		layout.GuessSize(source)
	}
	return layout, nil
}

func (f *tableFlags) respellings() (all []table.Respelling, err error) {
	for _, text := range f.respell {
		parts := strings.SplitN(text, "=", 3)
		if len(parts) < 3 {
			return nil, fault.New(fault.Invalid, "--respell takes column=from=to, not %q.", text)
		}
		all = append(all, table.Respelling{Column: parts[0], From: parts[1], To: parts[2]})
	}
	return all, nil
}

// read returns a file's cells, respelled as the flags say.
func (f *tableFlags) read(path string, parse func([]byte) (table.Source, error)) (table.Source, error) {
	respellings, err := f.respellings()
	if err != nil {
		return table.Source{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return table.Source{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, table.MaxFileSize+1))
	if err != nil {
		return table.Source{}, err
	}
	source, err := parse(content)
	return source.Respelled(respellings), inTableFile(path, err)
}

func inTableFile(path string, err error) error {
	if fault.KindOf(err) == fault.Unexpected {
		return err
	}
	return fault.New(fault.KindOf(err), "%s: %s", path, fault.Message(err))
}
