package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
	"precedent/internal/words"
)

// Options are a user's decisions about a file. The zero Options leave everything to the file.
type Options struct {
	Format        string             `json:"format,omitempty"`
	Shape         Shape              `json:"shape,omitempty"`
	Columns       map[Role]string    `json:"columns,omitempty"` // by header; an empty one means no column
	Plus          map[Role][]string  `json:"plus,omitempty"`    // headers of columns that add to a role's hours
	Attributes    []string           `json:"attributes,omitempty"`
	Unit          sheet.Unit         `json:"unit,omitempty"`
	EstimatedUnit sheet.Unit         `json:"estimated_unit,omitempty"` // where it differs from Unit
	Dates         sheet.Order        `json:"dates,omitempty"`
	Decimal       sheet.Mark         `json:"decimal,omitempty"`
	Grouping      source.Grouping    `json:"grouping"`
	Offers        *bool              `json:"offers,omitempty"` // the hours are estimates, whatever their column is called
	Answers       Answers            `json:"-"`                // they are about one file, so they are never saved
	Worksheets    map[string]Options `json:"-"`                // by folded name: what holds for one worksheet alone

	// These are kept with a file, but never saved for others.
	SkipBad bool         `json:"skip_bad,omitempty"`
	Sums    string       `json:"sums,omitempty"`  // SumsAreTotals or SumsAreJobs
	Dated   history.Date `json:"dated,omitempty"` // the day of rows that have none
	Own     Own          `json:"own,omitzero"`
}

// Own are the options that tell one sheet from its likes, so that they are not shared with them.
type Own struct {
	Project string `json:"project,omitempty"` // the name of a project that no column names
	Read    string `json:"read,omitempty"`    // "true" or "false", in place of the importer's own judgement
}

// Answers settle how a file stands to the history, where its rows cannot show that.
type Answers struct {
	Overlap source.Overlap
	Source  string // the name of the tracker's installation that it comes from
	// Projects of the file that are, or are not, the same work as their likes in the history. Each may be All.
	Same, Distinct []string
}

// All stands for every project in an answer.
const All = "all"

// The names of the options, as flags and in forms.
const (
	FormatOption        = "format"
	ShapeOption         = "shape"
	ColumnOption        = "column"
	PlusOption          = "plus"
	ProjectNameOption   = "project-name"
	ReadOption          = "read"
	AttributeOption     = "attribute"
	UnitOption          = "unit"
	EstimatedUnitOption = "estimate-unit"
	DatesOption         = "dates"
	DecimalOption       = "decimal"
	ProjectsOption      = "projects"
	JobsOption          = "jobs"
	OffersOption        = "offers"
	SumsOption          = "sums"
	DatedOption         = "dated"
	SheetOption         = "sheet"
	SkipOption          = "skip-bad-rows"
	OverlapOption       = "overlap"
	SourceOption        = "source"
	SameOption          = "same"
	DistinctOption      = "distinct"
)

// OptionNames lists the options.
var OptionNames = []string{FormatOption, ShapeOption, ColumnOption, AttributeOption, UnitOption, EstimatedUnitOption,
	DatesOption, DecimalOption, ProjectsOption, JobsOption, SkipOption, OverlapOption, SourceOption, SameOption,
	DistinctOption, OffersOption, SumsOption, DatedOption, SheetOption, PlusOption, ProjectNameOption, ReadOption}

var (
	orders = map[string]sheet.Order{"day": sheet.DayFirst, "month": sheet.MonthFirst, "year": sheet.YearFirst}
	marks  = map[string]sheet.Mark{"point": sheet.Point, "comma": sheet.Comma}
	units  = []sheet.Unit{sheet.Hours, sheet.Days, sheet.Minutes, sheet.Seconds, sheet.Milliseconds}
)

// Choices returns the values that an option takes, or nil if they depend on the file.
func Choices(option string) []string {
	switch option {
	case FormatOption:
		var names []string
		for _, format := range Formats() {
			names = append(names, format.Name)
		}
		return names
	case ShapeOption:
		return texts([]Shape{JobRows, TimeEntries})
	case UnitOption, EstimatedUnitOption:
		return texts(units)
	case DatesOption:
		return slices.Sorted(maps.Keys(orders))
	case DecimalOption:
		return slices.Sorted(maps.Keys(marks))
	case ProjectsOption:
		return texts(source.ProjectLevels)
	case JobsOption:
		return texts(source.JobLevels)
	case SumsOption:
		return []string{SumsAreTotals, SumsAreJobs}
	case SkipOption, OffersOption, ReadOption:
		return []string{"true", "false"}
	case OverlapOption:
		return texts([]source.Overlap{source.Replaces, source.Adds})
	}
	return nil
}

func texts[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}

// Set takes one decision by its name. An empty value leaves the matter to the file.
func (o *Options) Set(option, value string) error {
	if choices := Choices(option); value != "" && choices != nil && !slices.Contains(choices, value) {
		return fault.New(fault.Invalid, "%s cannot be %q; choose from %s", option, value, strings.Join(choices, ", "))
	}
	switch option {
	case FormatOption:
		o.Format = value
	case ShapeOption:
		o.Shape = Shape(value)
	case ColumnOption:
		return o.setColumn(value)
	case PlusOption:
		return o.addColumn(value)
	case ProjectNameOption:
		o.Own.Project = cleanText(value)
	case ReadOption:
		o.Own.Read = value
	case SheetOption:
		return o.setForWorksheet(value)
	case AttributeOption:
		o.Attributes = including(o.Attributes, value)
	case OverlapOption:
		o.Answers.Overlap = source.Overlap(value)
	case SourceOption:
		o.Answers.Source = cleanText(value)
	case SameOption:
		o.Answers.Same = including(o.Answers.Same, value)
	case DistinctOption:
		o.Answers.Distinct = including(o.Answers.Distinct, value)
	case UnitOption:
		o.Unit = sheet.Unit(value)
	case EstimatedUnitOption:
		o.EstimatedUnit = sheet.Unit(value)
	case DatesOption:
		o.Dates = orders[value]
	case DecimalOption:
		o.Decimal = marks[value]
	case ProjectsOption:
		o.Grouping.Projects = source.Level(value)
	case JobsOption:
		o.Grouping.Jobs = source.Level(value)
	case OffersOption:
		o.Offers = nil
		if value != "" {
			o.Offers = new(value == "true")
		}
	case SumsOption:
		o.Sums = value
	case DatedOption:
		day, err := sheet.ParseDate(value, sheet.AnyOrder)
		if err != nil && value != "" {
			return fault.New(fault.Invalid, "%s cannot be %q; write a day such as 2024-03-31", option, value)
		}
		o.Dated = day
	case SkipOption:
		o.SkipBad = value == "true"
	default:
		return fault.New(fault.Invalid, "there is no option %q", option)
	}
	return nil
}

// including returns a list with a value, and leaves its memory alone, since copies of the options share it.
func including(list []string, value string) []string {
	if value == "" || slices.Contains(list, value) {
		return list
	}
	return append(slices.Clip(list), value)
}

// fingerprint differs between options that may read different rows from one file.
func (o *Options) fingerprint(week sheet.Workweek) string {
	columns := make([]string, 0, len(o.Columns))
	for _, role := range slices.Sorted(maps.Keys(o.Columns)) {
		columns = append(columns, string(role)+"="+o.Columns[role])
	}
	if o.Sums != "" || !o.Dated.IsZero() { // only then, so that earlier imports keep their fingerprints
		columns = append(columns, fmt.Sprint(o.Sums, o.Dated))
	}
	if len(o.Plus) > 0 || o.Own.Project != "" {
		columns = append(columns, fmt.Sprint(o.Plus, o.Own.Project))
	}
	return fmt.Sprintf("%s %s %q %q %s %s %s %s %g %g", o.Format, o.Shape, columns, o.Attributes, o.Unit,
		o.EstimatedUnit, o.Get(DatesOption), o.Get(DecimalOption), week.HoursPerDay, week.DaysPerWeek)
}

func (o *Options) setColumn(value string) error {
	if value == "" {
		return nil
	}
	role, header, found := strings.Cut(value, "=")
	if !found || !slices.Contains(allRoles, Role(role)) {
		return fault.New(fault.Invalid, "column cannot be %q; write ROLE=HEADER, with one of the roles %s",
			value, strings.Join(texts(slices.Concat(commonRoles, ticketRoles)), ", "))
	}
	o.Columns = with(o.Columns, Role(role), header)
	return nil
}

func (o *Options) addColumn(value string) error {
	name, header, _ := strings.Cut(value, "=")
	if role := Role(name); slices.Contains(hourRoles, role) && header != "" {
		o.Plus = with(o.Plus, role, including(o.Plus[role], header))
	} else if value != "" {
		return fault.New(fault.Invalid, "plus cannot be %q; write estimated=HEADER or actual=HEADER", value)
	}
	return nil
}

// setForWorksheet takes NAME:OPTION=VALUE. No worksheet has a colon in its name.
func (o *Options) setForWorksheet(value string) error {
	name, setting, _ := strings.Cut(value, ":")
	option, value, found := strings.Cut(setting, "=")
	forFile := []string{SheetOption, OverlapOption, SourceOption, SameOption, DistinctOption}
	if !found || slices.Contains(forFile, option) {
		return fault.New(fault.Invalid, "write sheet as NAME:OPTION=VALUE, such as Budget:unit=days, "+
			"with any option but %s", strings.Join(forFile, ", "))
	}
	own := o.Worksheets[history.Fold(name)]
	if err := own.Set(option, value); err != nil {
		return err
	}
	o.Worksheets = with(o.Worksheets, history.Fold(name), own)
	return nil
}

// with returns a copy of a map with one more entry, since copies of the options share their maps.
func with[K comparable, V any](shared map[K]V, key K, value V) map[K]V {
	own := map[K]V{}
	maps.Copy(own, shared)
	own[key] = value
	return own
}

// Get returns the value of an option that takes one of its Choices, or "".
func (o *Options) Get(option string) string {
	return map[string]string{
		FormatOption: o.Format, ShapeOption: string(o.Shape), UnitOption: string(o.Unit),
		EstimatedUnitOption: string(o.EstimatedUnit), DatesOption: nameOf(orders, o.Dates),
		DecimalOption: nameOf(marks, o.Decimal), ProjectsOption: string(o.Grouping.Projects),
		JobsOption: string(o.Grouping.Jobs), OverlapOption: string(o.Answers.Overlap), SumsOption: o.Sums,
		DatedOption: o.Dated.String(), OffersOption: words.If(o.AreOffers(), "true", ""),
		ProjectNameOption: o.Own.Project, ReadOption: o.Own.Read,
	}[option]
}

func nameOf[T comparable](named map[string]T, value T) string {
	for name, candidate := range named {
		if candidate == value {
			return name
		}
	}
	return ""
}

// over returns the options, with what they leave open taken from saved ones.
func (o Options) over(saved Options) Options {
	columns := map[Role]string{}
	maps.Copy(columns, saved.Columns)
	maps.Copy(columns, o.Columns)
	if o.Attributes == nil {
		o.Attributes = saved.Attributes
	}
	if o.Plus == nil {
		o.Plus = saved.Plus
	}
	o.Own = Own{cmp.Or(o.Own.Project, saved.Own.Project), cmp.Or(o.Own.Read, saved.Own.Read)}
	o.Format, o.Shape, o.Columns = cmp.Or(o.Format, saved.Format), cmp.Or(o.Shape, saved.Shape), columns
	o.Sums, o.Dated = cmp.Or(o.Sums, saved.Sums), cmp.Or(o.Dated, saved.Dated)
	o.Unit, o.EstimatedUnit = cmp.Or(o.Unit, saved.Unit), cmp.Or(o.EstimatedUnit, saved.EstimatedUnit)
	o.Dates, o.Decimal, o.Grouping = cmp.Or(o.Dates, saved.Dates), cmp.Or(o.Decimal,
		saved.Decimal), o.Grouping.Or(saved.Grouping)
	o.Offers, o.SkipBad = cmp.Or(o.Offers, saved.Offers), o.SkipBad || saved.SkipBad
	return o
}

// Decided reports whether the options hold anything about how to read a sheet.
func (o *Options) Decided() bool { return !o.Equal(&Options{}) }

// Equal reports whether two sets of options read a sheet in the same way.
func (o *Options) Equal(other *Options) bool {
	differs := func(option string) bool { return option != OverlapOption && o.Get(option) != other.Get(option) }
	return maps.Equal(o.Columns, other.Columns) && slices.Equal(o.Attributes, other.Attributes) &&
		maps.EqualFunc(o.Plus, other.Plus, slices.Equal) && o.SkipBad == other.SkipBad &&
		!slices.ContainsFunc(OptionNames, differs)
}

// ForHeader returns the options without those that are about one file's rows.
func (o Options) ForHeader() *Options {
	o.Sums, o.Dated, o.SkipBad, o.Own = "", 0, false, Own{}
	return &o
}
