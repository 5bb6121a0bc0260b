package recommend_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

func TestTheTotalsMeanIsTheSumOfTheMeans(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	advice := model.Advise(draft)
	var means, quoted, typical float64
	for i, p := range advice.Jobs {
		means, typical, quoted = means+p.Mean, typical+p.P50, quoted+advice.Total.Jobs[i].Mean
	}
	if !near(advice.Total.Mean, means, 1e-9) || !near(quoted, means, 1e-9) || typical >= means {
		t.Errorf("mean %v; the jobs' means %v, typical hours %v, and their parts %v",
			advice.Total.Mean, means, typical, quoted)
	}
	if chance := advice.Total.ChanceAbove(advice.Total.Quantile(0.8)); !near(chance, 0.2, 0.02) {
		t.Errorf("the chance of more than P80 is %v", chance)
	}
	slices.Reverse(draft.Jobs)
	if reordered := model.Advise(draft).Total; !near(reordered.Quantile(0.9), advice.Total.Quantile(0.9), 1e-6) {
		t.Errorf("reordering moves P90 from %v to %v", advice.Total.Quantile(0.9), reordered.Quantile(0.9))
	}
}

func TestSpecialJobsInTheTotal(t *testing.T) {
	model, projects := sharedModel(t)
	with := func(job recommend.DraftJob) (advice *recommend.Advice, added float64) {
		draft := website(projects)
		draft.Jobs = append(draft.Jobs, job)
		advice = model.Advise(draft)
		added = advice.Total.Mean
		for _, p := range advice.Jobs[:4] {
			added -= p.Mean
		}
		return advice, added
	}
	size := model.Size(website(projects))
	advice, added := with(recommend.DraftJob{
		Title: "Testing", Own: history.HoursOf(50), Optional: true,
	})
	if math.Abs(added) > 1e-6 || advice.Jobs[4] == nil || advice.Size != size {
		t.Errorf("an optional job adds %v hours, and the size goes from %v to %v", added, size, advice.Size)
	}
	advice, added = with(recommend.DraftJob{
		Title: "Project management", Share: 0.1, Base: []int{0, 1},
	})
	if advice.Jobs[4] != nil || !near(added, 0.1*(advice.Jobs[0].Mean+advice.Jobs[1].Mean), 1e-6) {
		t.Errorf("a tenth of the first two jobs adds %v hours", added)
	}
	advice, added = with(recommend.DraftJob{
		Title: "Deep-sea diving", Planned: history.HoursOf(100),
	})
	if advice.Jobs[4] != nil || added < 100 || added > 150 || !near(advice.Total.Jobs[4].Mean, added, 1e-6) {
		t.Errorf("100 planned hours without a proposal add %v, as %+v", added, advice.Total.Jobs[4])
	}
	advice, added = with(recommend.DraftJob{Title: "Deep-sea diving"})
	if math.Abs(added) > 1e-6 || advice.Total.Jobs[4].Mean != 0 {
		t.Errorf("a line without hours adds %v", added)
	}
}

// Six jobs of 10 h whose logarithms deviate by 0.3 have a total whose P90 is 1.37 times its P10 if
// they are independent, and 2.16 times if they move as one.
func TestHowJobsGoTogetherIsLearned(t *testing.T) {
	titles := []string{"Concept", "Design", "Text", "Layout", "Print", "Delivery"}
	width := func(correlation float64) float64 {
		random := rand.New(rand.NewPCG(5, 6))
		model := fit(t, weekly(200, func(_ int, p *history.Project) {
			shared := math.Sqrt(correlation) * random.NormFloat64()
			for _, title := range titles {
				p.Jobs = append(p.Jobs, job(title, 10,
					10*math.Exp(0.3*(shared+math.Sqrt(1-correlation)*random.NormFloat64()))))
			}
		}))
		var draft recommend.Draft
		for _, title := range titles {
			draft.Jobs = append(draft.Jobs, recommend.DraftJob{Title: title, Own: history.HoursOf(10)})
		}
		total := model.Advise(&draft).Total
		return total.Quantile(0.9) / total.Quantile(0.1)
	}
	if apart, together := width(0), width(0.95); apart < 1.37 || apart > 1.7 || together < 1.8 || together > 2.6 {
		t.Errorf("P90 / P10 is %.2f for independent jobs, and %.2f for jobs that move as one", apart, together)
	}
}
