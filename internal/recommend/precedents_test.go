package recommend_test

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	agencydata "precedent/data/agency"
	"precedent/internal/history"
	"precedent/internal/recommend"
)

// readKinds returns the kind of job that each of the sample's titles is invented from.
func readKinds(t *testing.T) map[string]string {
	t.Helper()
	var work struct {
		Jobs map[string]struct{ Titles []string }
	}
	if err := json.Unmarshal(agencydata.Work, &work); err != nil {
		t.Fatal(err)
	}
	kinds := map[string]string{}
	for kind, job := range work.Jobs {
		for _, title := range job.Titles {
			kinds[title] = kind
		}
	}
	return kinds
}

func withoutRemark(title string) string {
	title, _, _ = strings.Cut(title, " (")
	return title
}

// shareAWord reports whether one title has the first five letters of a word of the other, or all of four.
func shareAWord(a, b string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(a)), func(word string) bool {
		return len(word) >= 4 && strings.Contains(strings.ToLower(b), word[:min(len(word), 5)])
	})
}

// timesDone counts the past jobs that have a title.
func (f *firm) timesDone(title string) (count int) {
	for _, project := range f.past {
		for _, job := range project.Jobs {
			if job.Title == title {
				count++
			}
		}
	}
	return count
}

// eachProposal visits the jobs of a firm's offers, with own hours and without.
func (f *firm) eachProposal(visit func(job recommend.DraftJob, p *recommend.Proposal)) {
	for _, offer := range f.offers {
		for _, draft := range []*recommend.Draft{offer, keepingOwn(offer, 0)} {
			for i, p := range f.model.Advise(draft).Jobs {
				visit(draft.Jobs[i], cmp.Or(p, &recommend.Proposal{}))
			}
		}
	}
}

func TestListedPrecedentsAreAlike(t *testing.T) {
	kinds := readKinds(t)
	eachFirm(t, func(t *testing.T, f *firm) {
		var alike tally
		f.eachProposal(func(job recommend.DraftJob, p *recommend.Proposal) {
			for _, precedent := range p.Precedents {
				ours, theirs := withoutRemark(job.Title), withoutRemark(precedent.Job.Title)
				sameKind := kinds[ours] != "" && kinds[ours] == kinds[theirs]
				alike.check(sameKind || shareAWord(ours, theirs), "%s rests on %s", job.Title, precedent.Job.Title)
			}
		})
		alike.allow(t, 0.1)
	})
}

func TestANamesakeIsListedWhereOneExists(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var listed tally
		f.eachProposal(func(job recommend.DraftJob, p *recommend.Proposal) {
			namesake := func(p recommend.Precedent) bool {
				return withoutRemark(p.Job.Title) == withoutRemark(job.Title)
			}
			if done := f.timesDone(job.Title); done > 0 {
				listed.check(slices.ContainsFunc(p.Precedents, namesake),
					"%s with own hours %v lists none of its %d namesakes", job.Title, job.Own, done)
			}
		})
		listed.allow(t, 0.02)
	})
}

func TestTenNamesakesCarryHalfOfTheWeightWithoutOwnHours(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		if f.name == "young" {
			t.Skip("fifteen projects seldom have a job ten times")
		}
		var heavy tally
		f.eachProposal(func(job recommend.DraftJob, p *recommend.Proposal) {
			if !job.Own.Known && f.timesDone(job.Title) >= 10 {
				heavy.check(precedentsWeight(p) >= 0.5, "those of %s weigh %v", job.Title, precedentsWeight(p))
			}
		})
		heavy.allow(t, 0.02)
	})
}

// With own hours the half is multiplied by the root of the firm's share, which only nears 1.
func TestTenNamesakesCarryNearlyHalfOfTheWeightWithOwnHours(t *testing.T) {
	p := advise(t, fit(t, layouts(slices.Repeat([]float64{7, 9, 12}, 70)...)), owned("Layout", 8)).Jobs[0]
	if got := precedentsWeight(p); !near(got, 0.5, 0.01) {
		t.Errorf("they weigh %v", got)
	}
}

func TestAJobOfAnotherTradeHasNoPrecedentsAndNeedsOwnHours(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		for i, offer := range f.offers {
			title, jobType := otherTrades[i%len(otherTrades)], []string{"", offer.Jobs[0].Type}[i%2]
			jobs := f.model.Advise(adding(offer,
				recommend.DraftJob{Title: title, Type: jobType},
				recommend.DraftJob{Title: title, Type: jobType, Own: history.HoursOf(30)},
			)).Jobs[len(offer.Jobs):]
			if jobs[0] != nil {
				t.Errorf("%s of type %q gets %v hours", title, jobType, jobs[0].P50)
			}
			if p := jobs[1]; len(p.Precedents) > 0 || p.P50 != p.Pattern.Hours || p.Pattern.Base != 30 {
				t.Errorf("%s of type %q does not go by the pattern alone: %+v", title, jobType, p)
			}
		}
	})
}

func TestARareJobIsFoundInOtherWordsAmongCommonOnes(t *testing.T) {
	_, projects := sharedModel(t)
	rare := weekly(1, func(_ int, p *history.Project) {
		p.Jobs = []history.Job{job("Engraving brass plaques for the donor wall", 8, 9)}
	})
	p := advise(t, fit(t, slices.Concat(projects[:100], rare)), recommend.DraftJob{Title: "Engrave a plaque"}).Jobs[0]
	if p == nil || p.Precedents[0].Job.ID != rare[0].Jobs[0].ID {
		t.Errorf("got %+v", p)
	}
}

func TestAPartlyLikeTitleIsLooseAndWeighsLess(t *testing.T) {
	model := fit(t, weekly(10, func(_ int, p *history.Project) {
		p.Jobs = []history.Job{job("Brochure cover layout", 8, 9), job("Poster print", 2, 2)}
	}))
	jobs := advise(t, model, owned("Brochure cover layout", 8), owned("Poster layout", 8)).Jobs
	same, partly := jobs[0], jobs[1]
	if same.Precedents[0].Loose || !partly.Precedents[0].Loose || precedentsWeight(partly) > precedentsWeight(same)/2 {
		t.Errorf("the same title has %+v, and a partly like one %+v", same.Precedents[0], partly.Precedents[0])
	}
}

func TestAJobWithoutATypeGetsThatOfItsService(t *testing.T) {
	model, _ := sharedModel(t)
	for title, want := range map[string]string{
		"CMS setup": "Development", "cms set-up (second site)": "Development", "Logodesign": "Design",
		"Proofreading": "Text", "Deep-sea diving": "", "Garden design with a pond": "", "": "",
	} {
		if got := model.TypeOf(title); got != want {
			t.Errorf("%q is of type %q, want %q", title, got, want)
		}
	}
	untyped := advise(t, model, recommend.DraftJob{Title: "CMS setup"}).Jobs[0]
	typed := advise(t, model, recommend.DraftJob{Title: "CMS setup", Type: "Development"}).Jobs[0]
	if !reflect.DeepEqual(untyped, typed) {
		t.Errorf("without its type it gets %v hours, and with it %v", untyped.P50, typed.P50)
	}
}
