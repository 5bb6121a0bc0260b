package backtest

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/stats"
)

const (
	folds = 10
	// A label's mean is drawn towards the overall mean as if by this many more projects.
	labelPrior = 10
)

// Ranking says which features explain the hours that whole projects took, like Tables 1 and 2
// of the paper. Every figure is from 10-fold cross-validation.
type Ranking struct {
	Projects int       `json:"Projects"`
	Sized    bool      `json:"Sized"` // projects have an estimated size, which then heads the list
	Mean     Errors    `json:"Mean"`  // of always predicting the mean
	All      Errors    `json:"All"`   // of all features together
	Features []Feature `json:"Features"`
}

// Errors are in hours a project.
type Errors struct {
	MAE  float64 `json:"MAE"`
	RMSE float64 `json:"RMSE"`
}

// Feature is what one feature explains: the share by which it lowers the squared error of
// ln(hours). It is 0 for one that does no better than the baseline.
type Feature struct {
	Name       string  `json:"Name"`
	PaperRank  int     `json:"PaperRank"`
	Alone      float64 `json:"Alone"`      // against predicting the mean
	BeyondSize float64 `json:"BeyondSize"` // against predicting from size; the same as Alone if there is no size
}

// stage learns from the training rows of a target, and predicts every row.
type stage func(target []float64, training []int) []float64

// RankFeatures ranks the features of finished projects. It is empty for too few of them.
func RankFeatures(evidence []history.Project, analyzer service.Analyzer) Ranking {
	projects, logSizes := rankable(evidence)
	if len(projects) < FewestPast {
		return Ranking{}
	}
	hours, logHours := make([]float64, len(projects)), make([]float64, len(projects))
	for i, project := range projects {
		_, actual := project.Totals()
		hours[i], logHours[i] = actual.Value, math.Log(actual.Value)
	}
	errorOf := func(stages ...stage) float64 { return stats.RMSE(crossValidate(logHours, stages), logHours) }
	ranking := Ranking{Projects: len(projects), Sized: logSizes != nil}
	size := stage(meanStage)
	if ranking.Sized {
		size = lineStage(logSizes)
	}
	ofMean := errorOf(meanStage)
	ofSize := errorOf(size)
	all := []stage{size}
	for _, f := range describe(projects, analyzer) {
		feature := Feature{
			f.name, f.paperRank, explained(errorOf(f.stage), ofMean), explained(errorOf(size, f.stage), ofSize),
		}
		ranking.Features = append(ranking.Features, feature)
		all = append(all, f.stage)
	}
	slices.SortStableFunc(ranking.Features, func(a, b Feature) int {
		return cmp.Or(cmp.Compare(b.BeyondSize, a.BeyondSize), cmp.Compare(b.Alone, a.Alone))
	})
	if ranking.Sized {
		ranking.Features = slices.Insert(ranking.Features, 0, Feature{
			Name: "Estimated size", PaperRank: 1, Alone: explained(ofSize, ofMean),
		})
	}
	byMean := crossValidate(hours, []stage{meanStage})
	byAll := crossValidate(logHours, all)
	for i := range byAll {
		byAll[i] = math.Exp(byAll[i])
	}
	ranking.Mean = Errors{stats.MAE(byMean, hours), stats.RMSE(byMean, hours)}
	ranking.All = Errors{stats.MAE(byAll, hours), stats.RMSE(byAll, hours)}
	return ranking
}

// rankable returns the projects with actual hours, in time order. If most have an estimated
// size, it returns only those, with its logarithm.
func rankable(evidence []history.Project) (projects []*history.Project, logSizes []float64) {
	for i := range evidence {
		if _, actual := evidence[i].Totals(); actual.Positive() {
			projects = append(projects, &evidence[i])
		}
	}
	slices.SortFunc(projects, byDateAndKey)
	var sized []*history.Project
	for _, project := range projects {
		estimated, _ := project.Totals()
		if size := project.Size.Or(estimated); size.Positive() {
			sized = append(sized, project)
			logSizes = append(logSizes, math.Log(size.Value))
		}
	}
	if 2*len(sized) < len(projects) {
		return projects, nil
	}
	return sized, logSizes
}

func explained(rmse, baseline float64) float64 {
	if baseline < epsilon {
		return 0
	}
	return max(1-rmse*rmse/(baseline*baseline), 0)
}

// crossValidate predicts each row from the other folds. Each stage learns what those before it left over.
func crossValidate(target []float64, stages []stage) []float64 {
	predicted := make([]float64, len(target))
	for fold := range folds {
		var training []int
		for row := range target {
			if row%folds != fold {
				training = append(training, row)
			}
		}
		left := slices.Clone(target)
		for _, stage := range stages {
			for row, value := range stage(left, training) {
				left[row] -= value
				if row%folds == fold {
					predicted[row] += value
				}
			}
		}
	}
	return predicted
}

func pick(values []float64, rows []int) []float64 {
	picked := make([]float64, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

func meanStage(target []float64, training []int) []float64 {
	return slices.Repeat([]float64{stats.Mean(pick(target, training))}, len(target))
}

func lineStage(x []float64) stage {
	return func(target []float64, training []int) []float64 {
		known := pick(x, training)
		if slices.Max(known)-slices.Min(known) < epsilon {
			return meanStage(target, training)
		}
		intercept, slope := stat.LinearRegression(known, pick(target, training), nil, false)
		predicted := make([]float64, len(x))
		for row := range x {
			predicted[row] = intercept + slope*x[row]
		}
		return predicted
	}
}

// stage predicts a project by the mean of what its labels' projects had.
func (f *labelled) stage(target []float64, training []int) []float64 {
	predicted := meanStage(target, training)
	sums, counts := make([]float64, len(f.numbers)), make([]float64, len(f.numbers))
	for _, row := range training {
		for _, label := range f.labels[row] {
			sums[label] += target[row] - predicted[row]
			counts[label]++
		}
	}
	for row, labels := range f.labels {
		for _, label := range labels {
			predicted[row] += sums[label] / (counts[label] + labelPrior) / float64(len(labels))
		}
	}
	return predicted
}
