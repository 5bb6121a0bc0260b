package service_test

import (
	"math"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/service"
)

// fields stands in for an analyzer, of which titles need only the terms.
type fields struct{ service.Analyzer }

func (fields) Terms(text string) []string { return strings.Fields(strings.ToLower(text)) }

// Of three jobs, "logo" is in one and "design" in two, so their idf are 1 + ln(4/2) and 1 + ln(4/3).
func TestCosine(t *testing.T) {
	jobs := []string{"Logo design", "Design", "Print"}
	titles := service.NewTitles(history.NewNumbering(len(jobs), func(job int32) string { return jobs[job] }), fields{})
	logo, design, unseen := 1+math.Log(2), 1+math.Log(4.0/3), 1+math.Log(4)
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"design", "Logo design", design / math.Hypot(logo, design)},
		{"design logo logo", "Logo design", 1},
		{"logo animation", "Logo design", logo * logo / math.Hypot(logo, design) / math.Hypot(logo, unseen)},
		{"logo animation", "animation animation", unseen / math.Hypot(logo, unseen)},
		{"film", "animation", 0},
		{"print", "Logo design", 0},
		{"", "", 0},
	} {
		a, b := titles.Read(c.a), titles.Read(c.b)
		got := []float32{titles.Cosine(&a, &b), titles.Cosine(&b, &a)}
		if b.Number != history.Unseen {
			got = append(got, titles.CosineTo(&a, b.Number))
		}
		for _, cosine := range got {
			if math.Abs(float64(cosine)-c.want) > 1e-6 {
				t.Errorf("%q and %q: got %v, want %v", c.a, c.b, got, c.want)
			}
		}
	}
}

// The idf are those of TestCosine, and 1 + ln(4/1) for a term that no job has.
func TestTheUnseenShareIsThatOfTheSquaredLength(t *testing.T) {
	jobs := []string{"Logo design", "Design", "Print"}
	titles := service.NewTitles(history.NewNumbering(len(jobs), func(job int32) string { return jobs[job] }), fields{})
	logo, unseen := math.Pow(1+math.Log(2), 2), math.Pow(1+math.Log(4), 2)
	for text, want := range map[string]float64{
		"": 0, "print logo": 0, "film": 1, "logo film": unseen / (logo + unseen),
		"logo film film sound": 2 * unseen / (logo + 2*unseen),
	} {
		title := titles.Read(text)
		if got := titles.UnseenShare(&title); !(math.Abs(float64(got)-want) < 1e-6) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
