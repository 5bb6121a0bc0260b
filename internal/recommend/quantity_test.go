package recommend_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// migrations is a history of websites whose migration took hours(pages), for 20 to 640 pages.
func migrations(count int, hours func(pages float64) float64) []history.Project {
	return weekly(count, func(i int, p *history.Project) {
		pages := float64(int(20) << (i % 6))
		migration := job(fmt.Sprintf("Migration (%v pages)", pages), hours(pages), hours(pages))
		migration.Type = "Content"
		p.Jobs = []history.Job{job("Design", 20, 22), job("Workshop", 4, 4), migration}
	})
}

// Six counts that double have Σ (ln count − mean)² = 17.5·ln²2, and the prior counts for (0.5 / 0.25)² = 4.
func TestTheElasticityIsLearnedAndShrunkToThePrior(t *testing.T) {
	for _, projects := range []int{6, 60} {
		for _, truth := range []float64{0, 0.4, 1} {
			model := fit(t, migrations(projects, func(pages float64) float64 { return 3 * math.Pow(pages, truth) }))
			squares := float64(projects/6) * 17.5 * math.Ln2 * math.Ln2
			want := (squares*truth + 4*0.7) / (squares + 4)
			proposal := advise(t, model, recommend.DraftJob{Title: "Migration, 90 Seiten"}).Jobs[0]
			if got := proposal.Pattern.Curve.Elasticity; !near(got, want, 1e-6) {
				t.Errorf("%d jobs of elasticity %v give %v, want %v", projects, truth, got, want)
			}
			for _, p := range proposal.Precedents {
				if scaled := p.Job.Actual.Value * math.Pow(90/p.Count, want); !near(p.Scaled, scaled, 1e-6) {
					t.Errorf("%s counts as %v h, want %v", p.Job.Title, p.Scaled, scaled)
				}
			}
			if hours := 3 * math.Pow(90, truth); projects == 60 && !near(proposal.P50, hours, 0.05) {
				t.Errorf("90 pages at elasticity %v get %v h, want %v", truth, proposal.P50, hours)
			}
		}
	}
}

func TestAServiceWithOneQuantityTakesTheFirmsElasticity(t *testing.T) {
	projects := migrations(60, func(pages float64) float64 { return pages / 4 })
	projects[0].Jobs[0].Title = "Photos (10 images)"
	proposal := advise(t, fit(t, projects), recommend.DraftJob{Title: "Photos (20 images)"}).Jobs[0]
	if !near(proposal.P50, 44, 0.02) { // 22 h for 10 images, and this firm's hours double with the quantity
		t.Errorf("twice the images get %v h", proposal.P50)
	}
}

func TestHoursNeverFallAsTheQuantityRises(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		truth := 2*random.Float64() - 0.5
		projects := migrations(1+random.IntN(40), func(pages float64) float64 {
			return math.Pow(pages, truth) * math.Exp(random.NormFloat64())
		})
		projects[0].Jobs[0].Title = "Migration"
		if seed%2 == 0 {
			projects = withoutEstimates(projects)
		}
		model := fit(t, projects)
		for _, asked := range []recommend.DraftJob{
			{Title: "Migration"}, owned("Migration", 30),
			{Title: "Migration", Pinned: []history.PastJob{pastJob(&projects[0], 0)}},
		} {
			var last recommend.Proposal
			for count := 1.0; count < 1e5; count *= 1 + 3*random.Float64() {
				asked.Quantity = history.Quantity{Count: count, Unit: "pages"}
				p := advise(t, model, asked).Jobs[0]
				const slack = 1 - 1e-6
				ranged := asked.Pinned != nil || p.P10 >= last.P10*slack && p.P90 >= last.P90*slack
				if p.P50 < last.P50*slack || !ranged {
					t.Fatalf("seed %d, %+v: %v (%v to %v) after %v (%v to %v)",
						seed, asked, p.P50, p.P10, p.P90, last.P50, last.P10, last.P90)
				}
				last = *p
			}
		}
	}
}

func TestAQuantityLeavesOwnHoursAndOtherJobsAlone(t *testing.T) {
	model := fit(t, migrations(60, func(pages float64) float64 { return pages / 4 }))
	others := []recommend.DraftJob{owned("Design", 30), {Title: "Workshop"}}
	alone := advise(t, model, others...)
	for _, migration := range []recommend.DraftJob{
		{Title: "Migration (9 pages)"}, {Title: "Migration (900 pages)"}, owned("Migration (9000 pages)", 2250),
	} {
		advice := advise(t, model, append(others, migration)...)
		if advice.Size.Factor != alone.Size.Factor || advice.Jobs[1].P50 != alone.Jobs[1].P50 {
			t.Errorf("%s moves the size from %v to %v", migration.Title, alone.Size.Factor, advice.Size.Factor)
		}
		if doubt := advice.Jobs[2].Doubt; doubt != nil {
			t.Errorf("%+v is questioned: %+v", migration, doubt)
		}
	}
	few, many := advise(t, model, owned("Migration (90 pages)", 40)), advise(t, model, owned("Migration (9000 pages)", 40))
	if few.Jobs[0].P50 != many.Jobs[0].P50 || many.Jobs[0].Doubt == nil {
		t.Errorf("40 own hours give %v for 90 pages, and %+v for 9,000", few.Jobs[0].P50, many.Jobs[0])
	}
}

func TestAQuantityCountsOnlyInAUnitThatHistoryHas(t *testing.T) {
	model := fit(t, migrations(30, func(pages float64) float64 { return pages / 4 }))
	hours := func(title string) float64 { return advise(t, model, recommend.DraftJob{Title: title}).Jobs[0].P50 }
	if plain, products := hours("Migration"), hours("Migration (5000 products)"); plain != products {
		t.Errorf("products, which no migration had, change %v h to %v", plain, products)
	}
	// A past workshop is one workshop. It took 4 h, and this firm's hours grow almost as the quantity does.
	if three := hours("3 x Workshop"); !near(three, 12, 0.05) {
		t.Errorf("three workshops get %v h", three)
	}
}

func TestAForgottenServiceIsFoundAcrossUnlikeWordings(t *testing.T) {
	wordings := []string{"Editor training", "Redaktionsschulung", "Formation au CMS", "Einweisung ins CMS"}
	model := fit(t, weekly(24, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Design", 20, 22), job("Coding", 30, 30), job(wordings[i%4], 4, 4)}
	}))
	missing := advise(t, model, owned("Design", 20), owned("Coding", 30)).Missing
	if len(missing) != 1 || missing[0].Probability < recommend.RaiseFrom || len(missing[0].Having) != missing[0].Voters {
		t.Errorf("without the training, these are missing: %+v", missing)
	}
	if missing := advise(t, model, owned("Design", 20), owned("Coding", 30), owned("CMS-Schulung", 4)).Missing; missing != nil {
		t.Errorf("with it, these are missing: %+v", missing)
	}
}
