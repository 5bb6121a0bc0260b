package app

import (
	"encoding"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"precedent/internal/app/connections"
	"precedent/internal/app/outbox"
	"precedent/internal/app/sales"
	"precedent/internal/backtest"
	"precedent/internal/curation"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/recommend/tuning"
	"precedent/internal/sheet"
	"precedent/internal/similar"
	"precedent/internal/table"
)

// storedNamesFile lists every name that stored JSON may hold. Lines are added to it, and changed only with a migration.
const storedNamesFile = "testdata/stored-names.txt"

// storedTypes are the types that the database holds as JSON, by where it holds them.
var storedTypes = map[string]reflect.Type{
	"offers.document":            reflect.TypeFor[offer.Offer](),
	"revisions.document":         reflect.TypeFor[document.Revision](),
	"revisions.content":          reflect.TypeFor[offer.Content](),
	"reviews.digest":             reflect.TypeFor[offer.Digest](),
	"care.rules":                 reflect.TypeFor[curation.Rules](),
	"import_mappings.options":    reflect.TypeFor[importer.Options](), // and import_files.mappings, by sheet
	"project_rows.attributes":    reflect.TypeFor[[]history.Attribute](),
	"connections.status":         reflect.TypeFor[connections.Status](),
	"connection_copies.records":  reflect.TypeFor[connections.CopyPart](), // and connection_pages.records
	"replay.report":              reflect.TypeFor[backtest.Report](),
	"tunings.result":             reflect.TypeFor[tuning.Result](),
	"project_tables.corrections": reflect.TypeFor[table.Corrections](),
	"settings[estimates]":        reflect.TypeFor[recommend.Settings](),
	"settings[firm]":             reflect.TypeFor[sales.Firm](),
	"settings[history-table]":    reflect.TypeFor[table.Corrections](),
	"settings[logo]":             reflect.TypeFor[[]byte](),
	"settings[mail]":             reflect.TypeFor[outbox.Account](),
	"settings[rates]":            reflect.TypeFor[sales.RateList](),
	"settings[rounding]":         reflect.TypeFor[offer.Rounding](),
	"settings[server address]":   reflect.TypeFor[string](),
	"settings[text-blocks-]":     reflect.TypeFor[[]sales.TextBlock](), // the language follows
	"settings[workweek]":         reflect.TypeFor[sheet.Workweek](),
}

// jsonShape lists the names in the JSON of types, each with what it holds.
type jsonShape struct {
	lines    []string
	untagged []string
	structs  map[reflect.Type]string // where each was first met; its names are listed only there
}

func (s *jsonShape) add(at string, t reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.New(t).Interface(); zero.(type) {
	case json.Marshaler, encoding.TextMarshaler:
		text, _ := json.Marshal(zero) // a failure leaves the line short, and so unlike the file's
		s.lines = append(s.lines, fmt.Sprintf("%s: its own form, empty as %s", at, text))
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		if first, met := s.structs[t]; met {
			s.lines = append(s.lines, at+": as "+first)
			return
		}
		s.structs[t] = at
		s.addFields(at, t)
	case reflect.Array:
		s.add(fmt.Sprintf("%s[%d]", at, t.Len()), t.Elem())
	case reflect.Slice:
		s.add(at+"[]", t.Elem())
	case reflect.Map:
		s.add(at+".*", t.Elem())
	default:
		s.lines = append(s.lines, fmt.Sprintf("%s: %s", at, t.Kind()))
	}
}

func (s *jsonShape) addFields(at string, t reflect.Type) {
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "-":
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			s.addFields(at, field.Type) // JSON lifts an embedded struct's names into its parent
		case name == "":
			s.untagged = append(s.untagged, t.String()+"."+field.Name)
		default:
			s.add(at+"."+name, field.Type)
		}
	}
}

func TestStoredJSONKeepsItsNames(t *testing.T) {
	shape := jsonShape{structs: map[reflect.Type]string{}}
	for _, at := range slices.Sorted(maps.Keys(storedTypes)) {
		shape.add(at, storedTypes[at])
	}
	for _, field := range shape.untagged {
		t.Errorf(`%s is stored, so give it a JSON name, or the tag json:"-"`, field)
	}
	file, err := os.ReadFile(storedNamesFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.Split(strings.TrimSpace(string(file)), "\n")
	for _, line := range recorded {
		if !slices.Contains(shape.lines, line) {
			t.Errorf("databases hold this, and it would no longer be read without a migration:\n%s", line)
		}
	}
	for _, line := range shape.lines {
		if !slices.Contains(recorded, line) {
			t.Errorf("add this to %s:\n%s", storedNamesFile, line)
		}
	}
}

func TestAnUntaggedFieldIsFoundAtAnyDepth(t *testing.T) {
	type Inner struct {
		Named    int `json:"named"`
		Skipped  int `json:"-"`
		Nameless int `json:",omitempty"`
		Bare     int
	}
	type embedding struct{ Inner }
	shape := jsonShape{structs: map[reflect.Type]string{}}
	shape.add("x", reflect.TypeFor[map[string][]*embedding]())
	if !slices.Equal(shape.lines, []string{"x.*[].named: int"}) || len(shape.untagged) != 2 {
		t.Errorf("got %q, and as untagged %q", shape.lines, shape.untagged)
	}
}

// Stored JSON holds these as numbers, or as places in an array, so their order is part of the format.
func TestStoredOrdinalsKeepTheirOrder(t *testing.T) {
	wantOrder(t, backtest.TooFew, backtest.Level, backtest.Better, backtest.Worse)
	wantOrder(t, backtest.Baseline, backtest.Default, backtest.SVR)
	wantOrder(t, similar.TitleTerms, similar.Customer, similar.CustomerContacts, similar.JobTerms,
		similar.Size, similar.Contact, similar.Year, similar.Lead, similar.Attributes)
}

func wantOrder[T ~int](t *testing.T, constants ...T) {
	t.Helper()
	for want, got := range constants {
		if int(got) != want {
			t.Errorf("the %T that is stored as %d is now %d", got, want, int(got))
		}
	}
}

func TestEverySettingIsAmongTheStoredTypes(t *testing.T) {
	declaration := regexp.MustCompile(`store\.Setting\[.*\]\{\s*Name: +"([^"]+)"`)
	areas, found := os.DirFS("."), 0
	err := fs.WalkDir(areas, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		source, err := fs.ReadFile(areas, name)
		for _, match := range declaration.FindAllSubmatch(source, -1) {
			found++
			if at := fmt.Sprintf("settings[%s]", match[1]); storedTypes[at] == nil {
				t.Errorf("%s declares %s; add it to storedTypes", name, at)
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Errorf("found %d settings: %v", found, err)
	}
}
