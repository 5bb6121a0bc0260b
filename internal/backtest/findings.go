package backtest

import (
	"fmt"
	"math"

	"precedent/internal/words"
)

// Sources lists the sources in the order in which they are shown.
var Sources = [sources]Source{Baseline, Default, SVR}

// Name returns what a source is called in this report.
func (r *Report) Name(source Source) string {
	switch {
	case source == Default:
		return "Default method"
	case source == SVR:
		return "SVR"
	case r.Quoted:
		return "Leads"
	}
	return "Median job"
}

// Rival returns the baseline as it is named within a sentence.
func (r *Report) Rival() string {
	if r.Quoted {
		return "the leads’ own figures"
	}
	return "guessing the median job"
}

// Scope says what was replayed.
func (r *Report) Scope() string {
	return fmt.Sprintf("%s in %s from %s to %s, each estimated only from projects finished before it began.",
		words.Count(r.Jobs.Outcomes, "job"), words.Count(r.Jobs.Projects, "project"), words.Day(r.From),
		words.Day(r.To))
}

// Finding says in a sentence whether a method estimated jobs better than the baseline.
func (r *Report) Finding(method Source) string {
	name := map[Source]string{Default: "The default method", SVR: "SVR, the paper’s method,"}[method]
	switch against := r.Jobs.Of[method].Against; against.Verdict {
	case Better:
		return fmt.Sprintf("%s beat %s, with %s less error.", name, r.Rival(), words.Percent(1-against.Ratio))
	case Worse:
		return fmt.Sprintf("%s did not beat %s: it had %s more error.", name, r.Rival(), words.Percent(against.Ratio-1))
	case Level:
		return fmt.Sprintf("%s did not clearly beat %s: the difference in error (%s) may be chance.",
			name, r.Rival(), words.Change(against.Ratio))
	}
	if r.Jobs.Projects >= fewestToJudge {
		return fmt.Sprintf("%s could not beat %s, which always matched the actual hours.", name, r.Rival())
	}
	return fmt.Sprintf("%s cannot be judged yet: that takes %d replayed projects.", name, fewestToJudge)
}

// String gives the verdict on a method in a word or two.
func (v Verdict) String() string {
	return [...]string{TooFew: "Too few", Level: "No clear gap", Better: "Better", Worse: "Worse"}[v]
}

// RangeFinding says whether the default method's ranges held as often as they promise.
func (r *Report) RangeFinding() string {
	const promised, tolerance = 0.8, 0.05
	held := r.Jobs.Of[Default].Held
	if held.Of == 0 {
		return "History was too thin to give ranges."
	}
	finding := fmt.Sprintf("A job’s range should hold 8 times in 10. It held for %s of jobs",
		words.Percent(held.Share()))
	// The share among few jobs is further off by chance, so two standard errors are allowed.
	margin := max(tolerance, 2*math.Sqrt(promised*(1-promised)/float64(held.Of)))
	switch {
	case held.Share() < promised-margin:
		return finding + ", so the ranges were too narrow."
	case held.Share() > promised+margin:
		return finding + ", so the ranges were wider than they need be."
	}
	return finding + "."
}

// QuoteFinding sets the hours that went unquoted against those that the default method would have left.
func (r *Report) QuoteFinding() string {
	if r.Totals.Outcomes == 0 {
		return "No replayed project has actual hours for all of its jobs, so totals cannot be compared."
	}
	baseline, method := r.Quotes[Baseline], r.Quotes[Default]
	return fmt.Sprintf("Of %s worked, %s left %s unquoted. Quoting the default method’s total with its reserve "+
		"would have left %s, and quoted %s that were not needed, against %s.",
		words.Hours(baseline.Worked), r.Rival(), words.Hours(baseline.Unquoted),
		words.Hours(method.Unquoted), words.Hours(method.Unworked), words.Hours(baseline.Unworked))
}

// ForgottenFindings say how well missing jobs were found.
func (r *Report) ForgottenFindings() []string {
	var findings []string
	switch f := r.Forgotten; {
	case f.First.Of == 0:
		findings = append(findings,
			fmt.Sprintf("No replayed offer has the %d jobs that it takes to hide one.", fewestToHide))
	case f.Seen.Share() < 0.5:
		findings = append(findings, fmt.Sprintf(
			"Forgotten jobs are hard to find here, because job titles seldom recur: only %s had been used before.",
			words.Percent(f.Seen.Share())))
		fallthrough
	default:
		findings = append(findings, fmt.Sprintf("With one job hidden from each of %s, it was named first in %s and "+
			"raised in %s. Left whole, %s of them drew a false alarm.",
			words.Count(f.First.Of, "offer"), words.Percent(f.First.Share()), words.Percent(f.Raised.Share()),
			words.Percent(f.Alarms.Share())))
	}
	if f := r.Forgotten; f.Caught.Of > 0 {
		findings = append(findings, fmt.Sprintf(
			"Work without an estimate came to %s and %s. The advice would have raised %d of them, with %s.",
			words.Count(f.Caught.Of, "job"), words.Hours(f.Hours), f.Caught.Part, words.Hours(f.HoursCaught)))
	}
	return findings
}

// Finding sets all features together against predicting the mean.
func (r Ranking) Finding() string {
	return fmt.Sprintf("Over %s, always predicting the mean missed by %s a project (RMSE %s). "+
		"All features together missed by %s (RMSE %s).",
		words.Count(r.Projects, "project"), words.Hours(r.Mean.MAE), words.Hours(r.Mean.RMSE), words.Hours(r.All.MAE),
		words.Hours(r.All.RMSE))
}

// String writes the share, or a dash if there was nothing to count.
func (c Count) String() string {
	if c.Of == 0 {
		return "–"
	}
	return words.Percent(c.Share())
}
