package offerview

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/app/offers"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/recommend"
	"precedent/internal/similar"
	"precedent/internal/words"
	"precedent/views/ui"
)

// The paper's testers drowned in long lists, so evidence comes five at first, and then in steps.
const (
	evidenceAtFirst = 5
	evidenceStep    = 20
)

// Sheet is what the Jobs tab shows.
type Sheet struct {
	*offers.Advised
	Undo     offer.Change
	Open     OpenRows
	Comments []offer.Comment
	Price    string // the offer's net price, if it has one
	Currency price.Currency
}

// OpenRows says which jobs show their evidence, and how much of it.
type OpenRows map[offer.JobID]int

func (s Sheet) view() string {
	var parts []string
	for _, job := range s.Offer.Jobs {
		if count := s.Open[job.ID]; count > 0 {
			parts = append(parts, fmt.Sprintf("open=%d:%d", job.ID, count))
		}
	}
	return strings.Join(parts, "&")
}

func (s Sheet) url(rest string) string { return ui.OfferURL(s.Offer.ID, rest) }

func (s Sheet) openURL(job offer.JobID, count int) string {
	return s.url("?open=" + strconv.Itoa(int(job)) + ":" + strconv.Itoa(count))
}

func (s Sheet) jobURL(job offer.JobID, rest string) string {
	return s.url("/jobs/" + strconv.Itoa(int(job)) + rest)
}

// pastURL returns the address that ignores or restores a past project or job.
func (s Sheet) pastURL(action string, past offer.PastJob) string {
	return s.url(fmt.Sprintf("/evidence/%s?project=%d&job=%d", action, past.Project, past.Job))
}

func (s Sheet) forgottenURL(action, title, jobType string) string {
	return s.url("/forgotten/" + action + "?" + url.Values{"title": {title}, "type": {jobType}}.Encode())
}

func commentsOn(comments []offer.Comment, job offer.JobID) (on []offer.Comment) {
	for _, comment := range comments {
		if comment.Job == job {
			on = append(on, comment)
		}
	}
	return on
}

func (s Sheet) subtotal(section int) float64 {
	start, end := s.Offer.SectionBounds(section)
	sum := 0.0
	for i := start; i < end; i++ {
		if s.Offer.Jobs[i].Counted() {
			sum += s.Hours[i].Value
		}
	}
	return sum
}

// outlook is the Total card in one line, for the foot of a sheet that has scrolled that card away.
func (s Sheet) outlook() string {
	text := words.If(s.Reserve > 0, words.Recorded(history.HoursOf(s.Quoted()))+" offered", "")
	if total := s.Advice.Total; total != nil && s.Quoted() > 0 {
		text = words.Join(text, words.Chance(total.ChanceAbove(s.Quoted()))+" chance of more")
	}
	return text
}

// unplanned counts the jobs in the total that have no hours yet.
func (s Sheet) unplanned() (count int) {
	for i, job := range s.Offer.Jobs {
		if job.Kind == offer.Hourly && job.Counted() && !s.Hours[i].Known {
			count++
		}
	}
	return count
}

// sizeEffect says what the slider does for this offer, which may be little.
func (s Sheet) sizeEffect() string {
	following, proposals := 0, 0
	for _, proposal := range s.Proposals {
		if proposal != nil {
			proposals++
			if !proposal.FromOwn {
				following++
			}
		}
	}
	switch {
	case proposals == 0:
		return "It steers which projects count as similar."
	case following == 0:
		return "Every job has your own hours, and proposals follow those. So the size moves them little, and mostly steers which projects count as similar."
	default:
		return fmt.Sprintf("It steers similar projects, and the proposals of %s without own hours.",
			words.Count(following, "job"))
	}
}

// slider gives the slider's position and ends as log₁₀ of hours: 1 to 10,000, or more if the size is beyond.
func (s Sheet) slider() (position, low, high string) {
	at := math.Log10(max(s.Advice.Size, 0.01))
	if s.Advice.Size <= 0 {
		at = 2
	}
	return words.Exact(at), words.Exact(min(0, math.Floor(at))), words.Exact(max(4, math.Ceil(at)))
}

// forgottenJobs splits the missing jobs into those worth raising and the rest.
func forgottenJobs(advice *recommend.Advice) (likely, possible []recommend.Missing) {
	missing := advice.Missing
	raised := slices.IndexFunc(missing, func(m recommend.Missing) bool { return m.Probability < recommend.RaiseFrom })
	if raised < 0 {
		return missing, nil
	}
	return missing[:raised], missing[raised:]
}

// heaviest returns the first count pieces of evidence, which comes in order of weight.
func heaviest(evidence []recommend.Evidence, count int) []recommend.Evidence {
	return evidence[:min(count, len(evidence))]
}

// leverage explains why ignoring one past job may change little.
func leverage(proposal *recommend.Proposal) string {
	const slight = 0.1
	if len(proposal.Evidence) == 0 || proposal.Evidence[0].Weight >= slight {
		return ""
	}
	return "No past job carries more than " + weightText(proposal.Evidence[0].Weight) +
		" of the weight, so ignoring one moves the proposal only a little."
}

func weightText(weight float64) string {
	if weight < 0.005 {
		return "<1%"
	}
	return words.Percent(weight)
}

// matchReasons words why a project is similar, strongest reason first.
func matchReasons(match similar.Match) []string {
	const most, strong = 3, 0.85
	type reason struct {
		text  string
		share float64
	}
	var reasons []reason
	if len(match.Words) > 0 {
		shared := "“" + strings.Join(match.Words[:min(most, len(match.Words))], "”, “") + "”"
		reasons = append(reasons, reason{shared, match.Shares[similar.TitleTerms] + match.Shares[similar.JobTerms]})
	}
	attributes := "same attributes"
	if all := match.Project.Attributes; len(all) == 1 {
		attributes = "same " + strings.ToLower(attributeLabel(all[0].Name))
	}
	for feature, text := range [similar.FeatureCount]string{
		similar.Customer: "same customer", similar.Contact: "same contact", similar.Lead: "same lead",
		similar.Size: "similar size", similar.Attributes: attributes, similar.Year: "recent",
	} {
		if text != "" && match.Shares[feature] > 0 && match.Scores[feature] >= strong {
			reasons = append(reasons, reason{text, match.Shares[feature]})
		}
	}
	// This weighs much in the paper's formula but tells a lead little, so it is named only for want of better.
	if len(reasons) < 2 && match.Scores[similar.Customer] < 1 && match.Scores[similar.CustomerContacts] >= strong {
		reasons = append(reasons, reason{text: "a customer with about as many contacts"})
	}
	slices.SortStableFunc(reasons, func(a, b reason) int { return cmp.Compare(b.share, a.share) })
	texts := make([]string, min(len(reasons), most+1))
	for i := range texts {
		texts[i] = reasons[i].text
	}
	return texts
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
