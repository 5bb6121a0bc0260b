package importer_test

import (
	"strconv"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/sheet"
)

// paste reads rows in which | stands for a tab, for a firm that works 4 days of 7 hours.
// It gives each line as title|type|hours, and a section as [title].
func paste(rows string) (string, error) {
	week := sheet.Workweek{HoursPerDay: 7, DaysPerWeek: 4}
	lines, err := importer.ReadPaste(strings.ReplaceAll(rows, "|", "\t"), week)
	var got []string
	for _, line := range lines {
		hours := line.Percentage
		if line.Hours.Known {
			hours = strconv.FormatFloat(line.Hours.Value, 'f', -1, 64)
		}
		if line.Section {
			got = append(got, "["+line.Title+"]")
		} else {
			got = append(got, line.Title+"|"+line.Type+"|"+hours)
		}
	}
	return strings.Join(got, "; "), err
}

func wantPasted(t *testing.T, cases map[string]string) {
	t.Helper()
	for rows, want := range cases {
		if got, err := paste(rows); err != nil || got != want {
			t.Errorf("%q\n got %q, %v\nwant %q", rows, got, err, want)
		}
	}
}

func TestAPasteWithoutAHeaderIsReadByItsContents(t *testing.T) {
	wantPasted(t, map[string]string{
		"- Workshop: 4h\r\nWireframes - 2d\nRender 3D\nTotal: 18 h": "Workshop||4; Wireframes||14; Render 3D||",
		"Concept\r\n\r\nLogo\r\n":                                   "Concept||; Logo||",
		"Project plan\nService\nTime tracking":                      "Project plan||; Service||; Time tracking||",
		"Project plan|PM|\nLogo|Design|4":                           "Project plan|PM|; Logo|Design|4",
		"Logo|Design\nService|Plan\nAd":                             "Logo|Design|; Service|Plan|; Ad||",
		"Logo, small\nLogo, large":                                  "Logo, small||; Logo, large||",
		"- Concept\n• Logo\n3. Print":                               "Concept||; Logo||; Print||",
		"•|Concept\n•|Logo":                                         "Concept||; Logo||",
		"1.|Concept\n2.|Logo":                                       "Concept||; Logo||",
		"1|Concept\n2|Logo\n3|Print":                                "Concept||; Logo||; Print||",
		"10|Concept|4\n20|Logo|5":                                   "Concept||4; Logo||5",
		"4|Concept\n8|Logo\n1,5|Print":                              "Concept||4; Logo||8; Print||1.5",
		"4|Concept|Design":                                          "Concept|Design|4",
		"Concept|4|Design":                                          "Concept|Design|4",
		"Concept|Design|4\nLogo|5":                                  "Concept|Design|4; Logo||5",
		"|Concept||4||":                                             "Concept||4",
		"Rendering|3D":                                              "Rendering|3D|",
		"404 page|2":                                                "404 page||2",
		"Shop|1200":                                                 "Shop||1200",
		"Build\nLogo|0\nManagement|10%":                             "Build||; Logo||0; Management||10%",
		"Concept|2|days\nLogo|3|h":                                  "Concept||14; Logo||3",
		"Concept|1w\nLogo|1:30\nPrint|-":                            "Concept||28; Logo||1.5; Print||",
		"\"Two\nlines\"|4\nLogo|5":                                  "Two lines||4; Logo||5",
		"\"About us\" page|4\n27\" poster|5":                        "\"About us\" page||4; 27\" poster||5",
		"Set up info@acme.example|1":                                "Set up info@acme.example||1",
	})
}

func TestAPastesHeaderNamesItsColumnsAndUnits(t *testing.T) {
	wantPasted(t, map[string]string{
		"Job|Type|Hours\nConcept|Design|4\nLogo||.5":              "Concept|Design|4; Logo||0.5",
		"Job|Type\nConcept|Design":                                "Concept|Design|",
		"Job|Kind|Own hours\nConcept|Design|4":                    "Concept|Design|4",
		"What|Effort\nConcept|4":                                  "Concept||4",
		"|Hours\nConcept|4":                                       "Concept||4",
		"Task|Estimate (days)\nConcept|2\nLogo|0.5":               "Concept||14; Logo||3.5",
		"Leistung|Aufwand (PT)\nKonzept|1,5":                      "Konzept||10.5",
		"Task|Effort\n|days\nConcept|2":                           "Concept||14",
		"Task|Effort|Unit\nConcept|2|PT\nLogo|2|h":                "Concept||14; Logo||2",
		"Hours|Task\n1|Concept\n2|Logo\n3|Print":                  "Concept||1; Logo||2; Print||3",
		"Phase|Task|Hours\nDesign|Logo|4\nBuild|Shop|8":           "Logo|Design|4; Shop|Build|8",
		"Phase|Description|Hours\nBuild|Blog|4\nBuild|Shop|8":     "Blog|Build|4; Shop|Build|8",
		"Phase|Chore|Hours\nBuild|Blog|4\nBuild|Shop|8":           "Blog|Build|4; Shop|Build|8",
		"Type|Hours\nDesign|4":                                    "Design||4",
		"Phase, Task, Hours\nDesign, Logo, 4":                     "Logo|Design|4",
		"Leistung;Aufwand (PT)\nLogo, groß;1,5":                   "Logo, groß||10.5",
		"Phase|Hours\nDesign|4":                                   "Design||4",
		"Pos|Leistung|Std.\n1|Konzept|4\n1.1|Logo|2d":             "Konzept||4; Logo||14",
		"Position|Leistung|Std.\n1|Konzept|4":                     "Konzept||4",
		"Task|Hours|Rate|Amount|Notes\nLogo|4|150|600|Two drafts": "Logo||4",
		"Task|Price\nLogo|600":                                    "Logo||",
		"Task|Days|Hours\nLogo|1|8":                               "Logo||8",
		"Aufgabe|Ist|Soll\nLogo|9|8":                              "Logo||8",
		"Offer for Acme\n\nTask|Hours\nLogo|4\nTask|Hours\nAd|2":  "Logo||4; Ad||2",
	})
}

func TestAPastesHoursCountOnce(t *testing.T) {
	wantPasted(t, map[string]string{
		"Logo|4\nAd|2\nSubtotal|6\nShop|8\nSubtotal|8\nGrand Total|14": "Logo||4; Ad||2; Shop||8",
		"Logo 12h\nAd (1h 30m)\nPhase 1 total 13.5h\nShop 2d":          "Logo||12; Ad||1.5; Shop||14",
		"Logo|12\nAd|8\nPhase 1 total 20h":                             "Logo||12; Ad||8",
		"Logo 20 h\nPhase 1 total 20h\nVideo 2 min\nType 12pt":         "Logo||20; Video 2 min||; Type 12pt||",
		"Logo|4\nAd|2\nTotal hours|6\nShop|8":                          "Logo||4; Ad||2; Shop||8",
		"Logo|4\nAd|2\nTotal design|6\n|6":                             "Logo||4; Ad||2",
		"Logo|10\nManagement|10%\nTotal (h)|11":                        "Logo||10; Management||10%",
		"1|Logo|4\n2|Ad|2\nTotal||6":                                   "Logo||4; Ad||2",
		"Logo\nAd\nTotal:":                                             "Logo||; Ad||",
		"Logo|4\nAd|2\nTotal redesign|40":                              "Logo||4; Ad||2; Total redesign||40",
		"Shop|6\nLogo|4\nAd|2":                                         "Shop||6; Logo||4; Ad||2",
		"1|Design|6\n1.1|Logo|4\n1.2|Ad|2\nTotal||6":                   "[Design]; Logo||4; Ad||2",
		"Phase|Task|Hours\nDesign||6\n|Logo|4\n|Ad|2":                  "[Design]; Logo||4; Ad||2",
		"Phase|Task|Hours\nDesign\n|Logo|4":                            "[Design]; Logo||4",
	})
}

func TestAnAmbiguousPasteIsRefusedWithItsCause(t *testing.T) {
	for rows, cause := range map[string]string{
		"Design|10\nBuild|20\nTest|5\nAll in|35":  "may be their total",
		"Logo|4\nAd|2\nSubtotal print|7":          "may be their total",
		"Phase 1 total 20h\nLogo 12h\nAd 8h":      "may be their total",
		"Design|10\nDiscount|10%":                 "part of the price",
		"Concept|4|600\nLogo|5|750":               "2 columns of figures",
		"4|Concept|600\n8|Logo|1200":              "2 columns of figures",
		"Concept|4|CHF 600":                       "2 columns of figures",
		"3|Concept\n4|Logo":                       "numbering or hours",
		"Build|Blog|4\nBuild|Shop|8":              "phases",
		"Logo|Design|Ada|4":                       "3 columns of text",
		"Task|Dev hours|QA hours\nA|4|2":          "“Dev hours” or in “QA hours”",
		"Task|Week\nLogo|2":                       "“Week” may not hold hours",
		"Concept|soon\nLogo|5":                    "Row 1, “Concept”: “soon” cannot be read",
		"Concept|2-3 h":                           "“2-3 h” cannot be read",
		"Concept|1.250":                           "two ways",
		"Concept|2d\nLogo|3d\nAd|1":               "“1” could be hours or another unit",
		"Task|Hours\nLogo|2000000":                "more hours than any job takes",
		"Task|Effort|Unit\nAd|1|h\nLogo|2|pieces": "not in a unit of time",
		"Task|Estimate\nLogo|28800":               "another unit",
		"Task,Hours\nLogo,1,5":                    "more cells than there are headings",
		"Logo|4\n|3":                              "no title",
		"4\n5":                                    "No column holds the titles",
		"Task|Hours":                              "no jobs",
		"Total|4":                                 "titles",
		" \n|":                                    "no jobs",
		strings.Repeat("Job\n", 1001):             "at most 1000 rows",
		strings.Repeat("Job|", 50) + "Job":        "50 columns",
	} {
		if got, err := paste(rows); fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60q: got %q, %v; want a refusal with %q", rows, got, err, cause)
		}
	}
}

func FuzzPaste(f *testing.F) {
	f.Add("Phase|Task|Hours\nDesign||6\n|Logo|4\n|Ad|2\nTotal||6")
	f.Add("1|Design|6|PT\n1.1|\"Logo\"|10%\n  Ad|2")
	f.Fuzz(func(t *testing.T, rows string) {
		if got, err := paste(rows); err != nil && fault.KindOf(err) != fault.Invalid || err == nil && got == "" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
