package table_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/internal/fault"
	"precedent/internal/sheet"
	"precedent/internal/table"
	"precedent/internal/table/tabletest"
	"precedent/internal/testenv"
)

func readTable(content string) (*table.Table, error) {
	source, err := table.Read([]byte(content))
	if err != nil {
		return nil, err
	}
	layout, err := table.Guess(source, "effort", "size")
	if err != nil {
		return nil, err
	}
	return table.Build(source, layout)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = "[{1 Row 1 [1.125 2 1] 1200.5} {2 Row 2 [20 4 NaN] 37.5}]"
	for name, content := range map[string]string{
		"plain": "size,risk,kind,effort\n1.125,l,web shop,1200.5\n20,h,,37.5\n",
		"German": "Unsere Projekte\n\nSize;Risk;Kind;Effort\n1,125;niedrig;Web " +
			"Shop;1.200,5\n20;hoch;-;37,5\nSumme;;;1.238\n",
		"spreadsheet": "size,risk,kind,effort\r\n1.125,Low,web shop,\"1,200.5 " +
			"h\"\r\n20,HIGH.,n/a,37:30\r\n7,low,,0\r\n",
		"ARFF": "% note\n@RELATION p\n@attribute size real % pages\n@attribute 'risk' {l,h}\n@attribute kind " +
			"string\n@attribute effort numeric\n@data\n1.125, l, 'web shop', 1200.5\n{0 20, 1 h, 2 ?, 3 37.5}\n",
	} {
		got, err := readTable(content)
		if err != nil || fmt.Sprint(got.Rows) != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAWorkbookIsATable(t *testing.T) {
	var file strings.Builder
	rows := [][]sheet.Value{{sheet.Number(1.125), sheet.Number(40)}, {sheet.Number(2.375), sheet.Number(90)}}
	if err := sheet.WriteXLSX(&file, "Projects", []string{"size", "effort"}, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	got, err := readTable(file.String())
	if err != nil || fmt.Sprint(got.Rows) != "[{1 Row 1 [1.125] 40} {2 Row 2 [2.375] 90}]" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestNewProjectsMayHaveOtherWords(t *testing.T) {
	past := tabletest.Parse(t, "size,risk,kind,effort\n1,low,shop,10\n2,high,site,30")
	projects, notes, err := past.Projects(tabletest.Text(t, "Kind,size,risk\napp,3,normal\nSHOP,4,wild"), "")
	if err != nil || fmt.Sprint(projects) != "[{1 Row 1 [3 3 0] 0} {2 Row 2 [4 NaN 1] 0}]" || len(notes) != 1 ||
		!strings.Contains(notes[0], "line 3") {
		t.Errorf("got %v, %q, %v", projects, notes, err)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for want, content := range map[string]string{
		`line 3: effort must be a number, not "12o"`: "size,effort\n1,10\n2,12o",
		"line 2: effort must be zero or more":        "size,effort\n1,-4",
		`no column "effort"`:                         "size,hours\n1,2",
		`two columns "size"`:                         "size,size,effort\n1,2,3",
		"no rows below its header":                   "size,effort",
		"line 2, effort: 1.250 may have":             "size;effort\n1;1.250\n2;3",
		"line 5 has 1 values, but 2": "@relation r\n@attribute size real\n" +
			"@attribute effort real\n@data\n1",
		"line 4: a quotation mark": "@relation r\n@attribute size real\n@data\n'1",
		"the limits are":           "size,effort\n" + strings.Repeat("1,2\n", table.MaxRows+1),
	} {
		if _, err := readTable(content); !strings.Contains(fault.Message(err), want) {
			t.Errorf("error = %v, want one with %s", err, want)
		}
	}
}

func TestPublishedARFFFiles(t *testing.T) {
	read := func(name string) (table.Source, error) {
		content, err := os.ReadFile(testenv.Shared(t, "tables/arff/"+name+".arff"))
		if err != nil {
			t.Fatal(err)
		}
		return table.Read(content)
	}
	for name, rows := range map[string]int{
		"china": 499, "desharnais_1_1": 81, "kitchenham": 145, "maxwell": 62, "nasa93": 93,
	} {
		if source, err := read(name); err != nil || len(source.Cells) != rows {
			t.Errorf("%s: %d rows, %v", name, len(source.Cells), err)
		}
	}
	source, _ := read("nasa93")
	diff := cmp.Diff(tabletest.Source(t, "nasa93").Cells, source.Cells, cmpopts.EquateComparable(table.Cell{}))
	if diff != "" || !slices.Contains(source.Categories, "center") {
		t.Errorf("nasa93 differs from its CSV file: %s", diff)
	}
	if _, err := read("coc81_1_1"); !strings.Contains(fault.Message(err), "line 94") {
		t.Errorf("error = %v, want one that names the stray line", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("size;risk;effort\n1,5;low;3\n2;high;4:30\nTotal;;7")
	f.Add("@relation r\n@attribute size real\n@attribute 'effort' {1,2}\n@data\n1,2\n{0 3}")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := readTable(content); err != nil && fault.KindOf(err) == fault.Unexpected {
			t.Errorf("an error that is not for users: %v", err)
		}
	})
}
