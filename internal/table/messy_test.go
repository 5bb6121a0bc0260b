package table_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/tabletest"
)

// project is an invented one, with the hours of four phases.
type project struct {
	pages, team int
	phases      [4]float64
	hours       float64
}

// invent returns projects whose hours have a spread, as a logarithm.
func invent(count int, spread float64, seed uint64) []project {
	random := rand.New(rand.NewPCG(seed, uint64(count)))
	projects := make([]project, count)
	for i := range projects {
		scale := math.Exp(spread * random.NormFloat64())
		p := project{pages: int(40 * scale * math.Exp(0.3*random.NormFloat64())), team: 2 + random.IntN(5)}
		for phase, usual := range []float64{30, 120, 400, 70} {
			p.phases[phase] = math.Round(usual * scale * math.Exp(spread/2*random.NormFloat64()))
			p.hours += p.phases[phase]
		}
		projects[i] = p
	}
	return projects
}

func csvOf(header string, projects []project, row func(i int, p project) string) string {
	lines := []string{header}
	for i, p := range projects {
		lines = append(lines, row(i, p))
	}
	return strings.Join(lines, "\n")
}

func TestColumnsThatGiveTheEffortAwayAreLeftOut(t *testing.T) {
	for name, c := range map[string]struct {
		columns string
		cells   func(i int, p project) string
		out     string
	}{
		"a multiple":   {"x", func(_ int, p project) string { return fmt.Sprint(p.hours / 20) }, "x"},
		"rounded days": {"x", func(_ int, p project) string { return fmt.Sprintf("%.1f", p.hours/8) }, "x"},
		"a fee and a rate": {
			"x", func(_ int, p project) string { return fmt.Sprint(9000 + 95*p.hours) }, "x",
		},
		"parts": {"Planning,b,c,d", func(_ int, p project) string {
			return fmt.Sprintf("%v,%v,%v,%v", p.phases[0], p.phases[1], p.phases[2], p.phases[3])
		}, "Planning,b,c,d"},
		"parts in days": {"a,b", func(_ int, p project) string {
			return fmt.Sprintf("%v,%v", p.phases[2]/8, (p.hours-p.phases[2])/8)
		}, "a,b"},
		"parts with gaps for nothing": {"a,b", func(i int, p project) string {
			if i%7 < 4 {
				return fmt.Sprintf("%v,", p.hours)
			}
			return fmt.Sprintf("%v,%v", p.hours-p.phases[1], p.phases[1])
		}, "a,b"},
		"parts of a part": {"a,b,c,both", func(_ int, p project) string {
			return fmt.Sprintf("%v,%v,%v,%v", p.phases[0]+p.phases[3], p.phases[1], p.phases[2], p.phases[1]+p.phases[2])
		}, "a,b,c,both"},
		"parts with a slip": {"a,b", func(i int, p project) string {
			if i == 3 {
				return fmt.Sprintf("%v,%v", 10*p.phases[2], p.hours-p.phases[2])
			}
			return fmt.Sprintf("%v,%v", p.phases[2], p.hours-p.phases[2])
		}, "a,b"},
		"an overrun beside the estimate": {"Estimate,over", func(_ int, p project) string {
			estimate := p.hours - p.phases[1] + p.phases[3]
			return fmt.Sprintf("%v,%v", estimate, p.hours-estimate)
		}, "over"},
		"a rate": {"x", func(_ int, p project) string { return fmt.Sprintf("%.3f", p.hours/float64(p.pages)) }, "x"},
		"a fee beside its hourly price": {"Price,x", func(i int, p project) string {
			price := []float64{80, 95, 110, 130}[i%4]
			return fmt.Sprintf("%v,%v", price, price*p.hours)
		}, "x"},
		"an overrun in per cent": {"Estimate,x", func(i int, p project) string {
			estimate := math.Round(p.hours * (1 + 0.3*math.Sin(float64(i))))
			return fmt.Sprintf("%v,%.1f", estimate, 100*(p.hours/estimate-1))
		}, "x"},
		"a close estimate": {"Estimate", func(i int, p project) string {
			return fmt.Sprint(p.hours + float64(i%3/2)*p.phases[0])
		}, ""},
	} {
		for _, rows := range []int{12, 40, 300} {
			for _, spread := range []float64{0.1, 0.8} {
				text := csvOf("Pages,Team,"+c.columns+",Hours", invent(rows, spread, 1), func(i int, p project) string {
					return fmt.Sprintf("%d,%d,%s,%v", p.pages, p.team, c.cells(i, p), p.hours)
				})
				layout, err := table.Guess(tabletest.Text(t, text), "Hours", "Pages")
				if got := strings.Join(leftOut(layout), ","); err != nil || got != c.out {
					t.Errorf("%s in %d rows with a spread of %v: left out %q, %v", name, rows, spread, got, err)
				}
			}
		}
	}
}

func TestRoundingHidesNoLeakInASmallTable(t *testing.T) {
	for seed := range uint64(20) {
		projects := invent(8, 0.8, seed)
		for want, cells := range map[string]func(p project) string{
			"days": func(p project) string { return fmt.Sprintf("%.0f", p.hours/3/8) },
			"a,b,c": func(p project) string {
				return fmt.Sprintf("%.0f,%.0f,%.0f", p.phases[1]/3, p.phases[2]/3, (p.phases[0]+p.phases[3])/3)
			},
		} {
			text := csvOf("Pages,"+want+",Hours", projects, func(_ int, p project) string {
				return fmt.Sprintf("%d,%s,%.1f", p.pages, cells(p), p.hours/3)
			})
			layout, err := table.Guess(tabletest.Text(t, text), "Hours", "Pages")
			if got := strings.Join(leftOut(layout), ","); err != nil || got != want {
				t.Errorf("seed %d: left out %q, want %q; %v", seed, got, want, err)
			}
		}
	}
}

func TestColumnsThatOnlyGoWithTheEffortStay(t *testing.T) {
	for seed := range uint64(40) {
		for _, rows := range []int{6, 8, 12, 20} {
			random := rand.New(rand.NewPCG(seed, 3))
			text := csvOf("a,b,c,d,e,f,g,h,Hours", invent(rows, 0.8, seed), func(_ int, p project) (line string) {
				for range 8 {
					line += fmt.Sprintf("%.0f,", p.hours/4*math.Exp(0.4*random.NormFloat64()))
				}
				return line + fmt.Sprint(p.hours)
			})
			if layout, _ := table.Guess(tabletest.Text(t, text), "Hours", ""); leftOut(layout) != nil {
				t.Errorf("seed %d, %d rows: left out %+v", seed, rows, layout.LeftOut())
			}
		}
	}
}

func TestTotalsAreNoProjects(t *testing.T) {
	projects := invent(24, 0.8, 2)
	for name, c := range map[string]struct {
		// sum writes a group's row from its pages and hours. Above puts it before the group.
		sum   string
		above bool
	}{
		"subtotals":                 {sum: "Subtotal,,,%.0s%s"},
		"named totals":              {sum: "Total 2024,,%s,%s"},
		"a name before the word":    {sum: ",Alder Ergebnis,%s,%s"},
		"no label":                  {sum: ",,%s,%s"},
		"a name alone":              {sum: "Web projects,,%s,%s"},
		"headings":                  {sum: "Web projects,,%s,%s", above: true},
		"outdated":                  {sum: "Total web,,1%s,1%s"},
		"filled like any project":   {sum: "Total,All,%s,%s"},
		"a group's average":         {sum: "Average web,,%.2s,%.3s"},
		"a name before the average": {sum: "Web Mittelwert,,%.2s,%.3s"},
		"averages":                  {sum: "Average,,%.2s,%.3s"},
	} {
		lines := []string{"Project,Customer,size,effort"}
		for g, group := range slices.Collect(slices.Chunk(projects, 8)) {
			var rows []string
			pages, hours := 0, 0.0
			for i, p := range group {
				rows = append(rows, fmt.Sprintf("Site %d-%d,%s,%d,%v", g, i, []string{"Alder", "Total"}[i%2], p.pages, p.hours))
				pages, hours = pages+p.pages, hours+p.hours
			}
			at := len(rows)
			if c.above {
				at = 0
			}
			lines = append(lines, slices.Insert(rows, at, fmt.Sprintf(c.sum, fmt.Sprint(pages), fmt.Sprint(hours)))...)
		}
		past, err := readTable(strings.Join(lines, "\n"))
		if err != nil || len(past.Rows) != len(projects) || !strings.Contains(past.Notes[0], "totals") {
			t.Errorf("%s: got %+v, %v", name, past, err)
		}
	}
}

func TestAnUnmarkedSumIsAskedAbout(t *testing.T) {
	projects := invent(20, 0.8, 3)
	var sum project
	for _, p := range projects[:9] {
		sum.pages, sum.hours = sum.pages+p.pages, sum.hours+p.hours
	}
	past, err := readTable(csvOf("Project,size,effort", slices.Insert(projects, 9, sum), func(i int, p project) string {
		return fmt.Sprintf("Site %d,%d,%v", i, p.pages, p.hours)
	}))
	if err != nil || len(past.Rows) != 21 || !slices.Equal(past.PossibleSums, []int{10}) {
		t.Errorf("got %+v, %v", past, err)
	}
}

func TestPublicTablesHaveNoTotals(t *testing.T) {
	for _, name := range tabletest.Public {
		if source := tabletest.Source(t, name); source.Notes != nil || source.PossibleSums != nil {
			t.Errorf("%s: %q, and possible sums %v", name, source.Notes, source.PossibleSums)
		}
	}
}

const strayed = `Project,size,team,risk,kind,effort
A,12,2,low,shop,310
B,tbd,#DIV/0!,high,site,1020
C,23,#DIV/0!,low,#REF!,640
D,67,3.5,hihg,shop,1490
E,34,2,medium,site,see mail
F,89,4,high,shop,2300
G,soon,soon,,,`

func TestStraysAreListedAtOnceAndCanCountAsMissing(t *testing.T) {
	source := tabletest.Text(t, strayed)
	layout, _ := table.Guess(source, "effort", "size")
	_, err := table.Build(source, layout)
	const want = `6 cells cannot be read:
  line 3: size must be a number, not "tbd".
  lines 3, 4: team must be a number, not "#DIV/0!".
  line 5: risk must be one of very low, low, medium, high, very high, extra high, not "hihg".
  line 4: kind must be a word, not "#REF!".
  line 6: effort must be a number, not "see mail".`
	if fault.Message(err) != want {
		t.Errorf("got %v", err)
	}
	past, err := table.Build(source.Blanked(source.Strays(layout)), layout)
	const rows = "[{1 A [12 2 2 1] 310} {2 B [NaN NaN 4 2] 1020} {3 C [23 NaN 2 NaN] 640} " +
		"{4 D [67 3.5 NaN 1] 1490} {6 F [89 4 4 1] 2300}]"
	if err != nil || fmt.Sprint(past.Rows) != rows || !strings.Contains(past.Notes[0], "lines 3, 4, 5, 6") {
		t.Errorf("got %+v, %v", past, err)
	}
	mended := source.Respelled([]table.Respelling{{Column: "risk", From: "hihg", To: "high"}})
	if mended.Strays(layout).Cells() != 5 || source.Strays(layout).Cells() != 6 {
		t.Errorf("after respelling: %v", mended.Strays(layout).Err())
	}
}

func TestTimesAreNeitherEffortNorSize(t *testing.T) {
	for text, want := range map[string]string{
		"Pages,Work,Year\n10,120,2019\n20,260,2020\n45,500,2021\n70,810,2022":              "Work Pages",
		"Work,Finished\n120,2019\n260,2020\n500,2021\n810,2024":                            "Work ",
		"Pages,Work,Done\n10,120,20190304\n20,260,20200101\n45,500,20211130":               "Work Pages",
		"Work,Actual year\n120,19\n260,20\n500,21\n810,22":                                 "Work ",
		"Total,Pages,Nr\n120,10,7\n260,20,3\n500,45,9":                                     "Total Pages",
		"Name,Year\nA,2019\nB,2020\nC,2020":                                                " ",
		"Pages,Hours per year\n10,1200\n20,1990\n45,2010\n50,2020\n70,4100":                "Hours per year Pages",
		"Pages,Hours,Invoiced total\n10,120,9000\n20,260,31000\n45,500,42000\n9,130,15000": "Hours Pages",
	} {
		layout, err := table.Propose(tabletest.Text(t, text), "", "")
		if got := layout.NameOf(table.UseEffort) + " " + layout.NameOf(table.UseSize); err != nil || got != want {
			t.Errorf("%q: effort and size are %q, want %q; %v", text, got, want, err)
		}
	}
}

func TestARatingNeedsItsOrder(t *testing.T) {
	for cells, want := range map[string]string{
		"safe,wild,open":         "List its levels from low to high; it has open, safe, wild.",
		"10 big,2 mid,1 tiny":    "[1 tiny 2 mid 10 big]",
		"large,small,medium":     "[very small small medium large very large]",
		"3,1,2":                  "[1 2 3]",
		"1 tiny,1 small,2 large": "List its levels",
	} {
		source := tabletest.Text(t, "risk,effort\n"+strings.ReplaceAll(cells, ",", ",5\n")+",5")
		layout, _ := table.Guess(source, "effort", "")
		if err := layout.Keep(table.Field{Name: "risk", Kind: table.Rating}); err != nil {
			t.Fatal(err)
		}
		past, err := table.Build(source, layout)
		got := fault.Message(err)
		if err == nil {
			got = fmt.Sprint(past.Columns[0].Levels)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s", cells, got)
		}
	}
}

func TestAFewSizesThatNobodyRecordedDoNotCostTheSize(t *testing.T) {
	for zeroEvery, want := range map[int]string{12: "pages", 3: ""} {
		source := tabletest.Text(t, csvOf("pages,hours", invent(60, 0.8, 1), func(i int, p project) string {
			if i%zeroEvery == 0 {
				p.pages = -(i / zeroEvery % 2)
			}
			return fmt.Sprintf("%d,%v", p.pages, p.hours)
		}))
		layout, err := table.Propose(source, "", "")
		if err != nil || layout.NameOf(table.UseSize) != want {
			t.Fatalf("with 0 or -1 in one row of %d: %+v, %v", zeroEvery, layout, err)
		}
		if past, err := table.Build(source, layout); err != nil || want != "" && len(past.Known(past.Size)) != 55 {
			t.Errorf("got %+v, %v", past, err)
		}
	}
}

func TestUnknownIsNoLevel(t *testing.T) {
	past := tabletest.Parse(t, "language,team,effort\nC,2,10\nUnknown,unknown,25\nNone,unbekannt,31\nC,unknown,47\nC,3,12")
	if language, team := past.Columns[0], past.Columns[1]; !slices.Equal(language.Levels, []string{"C", "None"}) ||
		team.Kind != table.Number || len(past.Known(0)) != 4 || len(past.Known(1)) != 2 {
		t.Errorf("got %+v", past)
	}
}

func TestGermanActualHoursAreTheEffort(t *testing.T) {
	source := tabletest.Text(t, "Ist-Stunden,Soll-Stunden,Personentage\n80,70,10\n24,30,3\n56,40,7")
	if layout, err := table.Propose(source, "", ""); err != nil || layout.NameOf(table.UseEffort) != "Ist-Stunden" {
		t.Errorf("got %+v, %v", layout, err)
	}
}
