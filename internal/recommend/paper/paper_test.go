package paper_test

import (
	"fmt"
	"math"
	"testing"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/recommend/paper"
	"precedent/internal/search"
)

func job(title, kind string, estimated, actual float64) history.Job {
	return history.Job{
		Title: title, Type: kind, Estimated: history.Hours{Value: estimated, Known: estimated > 0},
		Actual: history.HoursOf(actual),
	}
}

// query asks a history of one project for each job, all of them similar, the even ones for Acme.
func query(offer paper.Offer, jobs ...history.Job) *paper.Query {
	projects := make([]history.Project, len(jobs))
	for i, job := range jobs {
		job.ID = history.JobID(i)
		projects[i] = history.Project{
			ID: history.ProjectID(i), Key: fmt.Sprint(i), Customer: []string{"Acme", "Bolt"}[i%2],
			Date: history.NewDate(2020, 1, 1+30*i), Size: history.HoursOf(float64(20 + 7*(i*i%5))),
			Jobs: []history.Job{job},
		}
		offer.Similar = append(offer.Similar, int32(i))
	}
	return paper.Fit(corpus.New(projects, search.NewAnalyzer(projects, nil))).Query(offer)
}

// mappedJobs solves OwnShare = jobs / (jobs + 10) for the jobs.
func mappedJobs(estimate *paper.Estimate) int {
	return int(math.Round(10 * estimate.OwnShare / (1 - estimate.OwnShare)))
}

// Python, scikit-learn 1.9.1:
//
//	i = np.arange(7); y = np.log(np.array([15, 9, 17, 11, 14, 8, 19]) / 10)
//	x = np.c_[np.log(20 + 7 * (i * i % 5)), i % 2 == 0, 30 * i]; low, width = x.min(0), np.ptp(x, axis=0)
//	m = SVR(kernel="linear", C=0.1, epsilon=0.05, tol=1e-9).fit((x - low) / width, (y - y.mean()) / y.std())
//	8 * np.exp(m.predict([([np.log(30), 1, 200] - low) / width]) * y.std() + y.mean())
func TestProposalMatchesScikitLearn(t *testing.T) {
	const want = 11.175
	var jobs []history.Job
	for _, actual := range []float64{15, 9, 17, 11, 14, 8, 19} {
		jobs = append(jobs, job("Logo", "Design", 10, actual))
	}
	got := query(paper.Offer{Customer: "ACME", Size: 30, Date: history.NewDate(2020, 1, 201)}, jobs...).Propose("Logo",
		"Design", history.HoursOf(8))
	if math.Abs(got.P50/want-1) > 0.005 {
		t.Errorf("got %+v, want %v within 0.5%%", got, want)
	}
	if got.P10 >= got.P50 || got.P90 <= got.P50 || mappedJobs(got) != 7 {
		t.Errorf("no range, or not from all seven jobs: %+v", got)
	}
}

func TestJobsAreMappedByTypeAndTerms(t *testing.T) {
	q := query(paper.Offer{Size: 30},
		job("Logo draft", "Design", 4, 5), job("Logo", "Design", 4, 6), job("Logo colours final", "Design", 4, 7),
		job("Flyer", "Design", 4, 3), job("Logo print", "Print", 2, 2))
	for _, test := range []struct {
		title, kind string
		want        int
	}{
		{"Logo", "design", 3}, {"Poster", "Design", 4}, {"Logo", "", 4}, {"Logo", "Print", 4}, {"Poster", "Print", 0},
		{"Poster", "", 0},
	} {
		got := 0
		if estimate := q.Propose(test.title, test.kind, history.Hours{}); estimate != nil {
			got = mappedJobs(estimate)
		}
		if got != test.want {
			t.Errorf("%q of type %q maps to %d jobs, want %d", test.title, test.kind, got, test.want)
		}
	}
}

func TestIgnoringAJobMovesTheProposal(t *testing.T) {
	jobs := []history.Job{job("Logo", "", 4, 12), job("Logo", "", 4, 4), job("Logo", "", 4, 6), job("Logo", "", 4, 5)}
	before := query(paper.Offer{Size: 20}, jobs...).Propose("Logo", "", history.HoursOf(4))
	after := query(paper.Offer{Size: 20, IgnoredJobs: []history.JobID{0}}, jobs...).Propose("Logo", "",
		history.HoursOf(4))
	if after.P50 >= before.P50 || mappedJobs(after) != 3 {
		t.Errorf("without the overrun: %+v; with it: %+v", after, before)
	}
}

func TestFewEqualJobsGiveAWideRange(t *testing.T) {
	same := job("Logo", "", 0, 5)
	three := query(paper.Offer{Size: 1e6}, same, same, same)
	if got := three.Propose("Logo", "", history.HoursOf(40)); got != nil {
		t.Errorf("jobs without estimates replace own hours by %+v", got)
	}
	got := three.Propose("Logo", "", history.Hours{})
	if got.OwnShare >= 0.5 || math.Abs(got.P50-5) > 1e-9 || got.P10 > 3 || got.P90 < 8 {
		t.Errorf("got %+v, want 5 h from actual hours alone, with a wide range", got)
	}
}
