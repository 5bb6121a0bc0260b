package backtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"precedent/internal/history"
)

// In this firm one customer's work takes twice the estimate. Every project has a contact of its
// own, which would explain everything if a project could teach its own prediction.
func demandingCustomer() []history.Project {
	random := rand.New(rand.NewPCG(1, 2))
	projects := make([]history.Project, 300)
	for i := range projects {
		customer, size := random.IntN(3), math.Exp(3+random.NormFloat64())
		actual := size * []float64{2, 1, 1}[customer] * math.Exp(0.1*random.NormFloat64())
		projects[i] = history.Project{
			Key: fmt.Sprint(i), Date: history.NewDate(2020, 1, 1+3*i), Contact: fmt.Sprint(i),
			Customer: fmt.Sprint(customer), Lead: fmt.Sprint(random.IntN(5)),
			Jobs: []history.Job{{Title: "Work", Estimated: history.HoursOf(size), Actual: history.HoursOf(actual)}},
		}
	}
	return projects
}

func TestRankingFindsWhatDrivesEffort(t *testing.T) {
	projects := demandingCustomer()
	ranking := RankFeatures(projects, analyze(projects))
	size, customer := ranking.Features[0], ranking.Features[1]
	// Of the variance of ln(hours), size gives 1, the customer (ln 2)² · 2/9 = 0.107 and noise 0.01.
	if size.Name != "Estimated size" || math.Abs(size.Alone-1/1.117) > 0.03 {
		t.Errorf("first is %+v", size)
	}
	if customer.Name != "Customer" || math.Abs(customer.BeyondSize-0.107/0.117) > 0.04 {
		t.Errorf("second is %+v", customer)
	}
	for _, feature := range ranking.Features[2:] {
		if feature.BeyondSize > 0.03 || feature.Name == "Job types" {
			t.Errorf("%+v has no bearing on effort", feature)
		}
	}
	if ranking.All.MAE > ranking.Mean.MAE/4 {
		t.Errorf("all features miss by %v and the mean by %v", ranking.All.MAE, ranking.Mean.MAE)
	}
}

// scikit-learn: cross_val_predict(DummyRegressor(), X, y, cv=PredefinedSplit(np.arange(30) % 10))
// for y = np.arange(1, 31) ** 2.
func TestMeanBaselineMatchesScikitLearn(t *testing.T) {
	projects := demandingCustomer()[:30]
	for i := range projects {
		projects[i].Jobs[0] = history.Job{Actual: history.HoursOf(float64((i + 1) * (i + 1)))}
	}
	got := RankFeatures(projects, analyze(projects))
	if got.Sized || math.Abs(got.Mean.MAE-240.7037) > 1e-4 || math.Abs(got.Mean.RMSE-279.89648) > 1e-4 {
		t.Errorf("got %+v", got)
	}
}
