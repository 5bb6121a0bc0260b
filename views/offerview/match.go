package offerview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/similar"
	"precedent/internal/words"
)

// matchReasons says in a sentence why a project is similar, the strongest reason first. It may be empty.
func matchReasons(match similar.Match) string {
	const most, strong = 3, 0.85
	type reason struct {
		text  string
		share float64
	}
	var reasons []reason
	if shared := match.Words[:min(most, len(match.Words))]; len(shared) > 0 {
		text := words.If(len(shared) == 1, "the word “", "the words “") + strings.Join(shared, "”, “") + "”"
		reasons = append(reasons, reason{text, match.Shares[similar.TitleTerms] + match.Shares[similar.JobTerms]})
	}
	if match.SameJobs > 0 {
		reasons = append(reasons, reason{words.Number(match.SameJobs) + " of the same jobs", match.Shares[similar.JobTerms]})
	}
	attributes := "the same attributes"
	if all := match.Project.Attributes; len(all) == 1 {
		attributes = "the same " + strings.ToLower(attributeLabel(all[0].Name))
	}
	for feature, text := range [similar.FeatureCount]string{
		similar.Customer: "the same customer", similar.Contact: "the same contact", similar.Lead: "the same lead",
		similar.Size: "a similar size", similar.Attributes: attributes,
	} {
		if text != "" && match.Shares[feature] > 0 && match.Scores[feature] >= strong {
			reasons = append(reasons, reason{text, match.Shares[feature]})
		}
	}
	slices.SortStableFunc(reasons, func(a, b reason) int { return cmp.Compare(b.share, a.share) })
	texts := make([]string, min(len(reasons), most+1))
	for i := range texts {
		texts[i] = reasons[i].text
	}
	return words.If(len(texts) == 0, "", "It has "+words.Series(texts)+".")
}

// likeness grades a match by the words that it has. Its score is no measure, since the best match always scores high.
func likeness(match similar.Match) string {
	const most = 0.7
	switch {
	case !match.Close:
		return "Not really alike"
	case match.Coverage < most:
		return "Partly alike"
	}
	return "Very alike"
}

func anyClose(matches []similar.Match) bool {
	return slices.ContainsFunc(matches, func(m similar.Match) bool { return m.Close })
}

// projectFacts is the line under a past project's name.
func projectFacts(project *history.Project) string {
	_, actual := project.Totals()
	return words.Join(project.Customer, projectYear(project),
		words.If(actual.Known, "took "+words.Hours(actual.Value), ""))
}

func projectYear(project *history.Project) string {
	return words.If(project.Date.IsZero(), "", strconv.Itoa(project.Date.Year()))
}
