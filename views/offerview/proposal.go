package offerview

import (
	"fmt"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/words"
	"precedent/views/ui"
)

func pinURL(id offer.ID, job offer.JobID, past history.PastJob, pin bool) string {
	action := words.If(pin, "pin", "unpin")
	return ui.OfferURL(id, fmt.Sprintf("/jobs/%d/%s?project=%d&past=%d", job, action, past.Project, past.Job))
}

// notDone says that a job has no precedents.
func (s Sheet) notDone() string {
	switch {
	case len(s.Snapshot.Evidence) == 0:
		return "There is no history to go by."
	case len(s.Offer.IgnoredProjects)+len(s.Offer.IgnoredJobs) > 0:
		return "The firm has not done this, unless in what you ignore."
	}
	return "The firm has not done this."
}

// footing warns of a proposal that has no close precedent. It is empty for the others, and without any history.
func (s Sheet) footing(proposal *recommend.Proposal) string {
	switch {
	case proposal == nil || len(s.Snapshot.Evidence) == 0:
	case len(proposal.Precedents) == 0:
		return s.notDone() + " The proposal rests on your own hours."
	case !proposal.FromOwn && !slices.ContainsFunc(proposal.Precedents, func(p recommend.Precedent) bool {
		return !p.Loose
	}):
		return "The firm’s jobs were only partly like this, so your own hours would be a better start."
	}
	return ""
}

// rounded writes an end of a range as proposals are rounded.
func (s Sheet) rounded(hours float64) string { return words.Grouped(s.Rounding.Proposal(hours)) }

func rangeText(rounding offer.Rounding, low, high float64) string {
	return words.Grouped(rounding.Proposal(low)) + " to " + words.Recorded(history.HoursOf(rounding.Proposal(high)))
}

// rangeSource says where a range comes from, unless that is the firm's own history.
func rangeSource(proposal *recommend.Proposal) string {
	switch {
	case !proposal.Thin():
		return ""
	case proposal.FromOwn:
		return "That range is mostly from what estimates do in other firms. Yours takes over as its history grows."
	}
	return "The history is still short, so that range is wide on purpose."
}

func took(job *history.Job) string {
	text := "Took " + words.Recorded(job.Actual)
	if job.Estimated.Positive() {
		text += " on an estimate of " + words.Grouped(job.Estimated.Value)
	}
	return text
}

// arithmetic tells how a precedent's hours become hours for a job with these own hours and this quantity.
func arithmetic(p recommend.Precedent, own history.Hours, quantity history.Quantity) string {
	actual, scaled := words.Recorded(p.Job.Actual), words.Hours(p.Scaled)
	var text string
	switch {
	case p.Scaling == recommend.ByEstimate:
		text = fmt.Sprintf("%s; on your %s that is %s.", took(p.Job), words.Grouped(own.Value), scaled)
	case p.Scaling == recommend.ByQuantity:
		text = fmt.Sprintf("Took %s for %s; for your %s that is %s.",
			actual, counting(p.Count, quantity.Unit), words.Grouped(quantity.Count), scaled)
	case p.Scaling == recommend.Unscaled:
		text = "Took " + actual + ", and had no estimate to set yours against."
	case times(p.Factor) == times(1):
		text = "Took " + actual + " in a project of the same size."
	default:
		text = fmt.Sprintf("Took %s; this project is %s the size of that one, which makes %s.",
			actual, times(p.Factor), scaled)
	}
	if counted := words.Hours(p.Counted); counted != scaled {
		text += " It counts as " + counted + ", so that one unusual job cannot set the proposal."
	}
	return text
}

// times writes a factor to two decimals, or three below 0.2.
func times(factor float64) string {
	if factor < 0.2 {
		return words.Fixed(factor, 3) + " times"
	}
	return words.Grouped(factor) + " times"
}

// patternReason tells in one line what the pattern of a proposal says, and why. Only the offer's lead is told that it
// comes from their own projects, since nobody else is to see their bias.
func patternReason(proposal *recommend.Proposal, own history.Hours, toItsLead bool) string {
	p, hours := proposal.Pattern, words.Hours(proposal.Pattern.Hours)
	shared := words.If(p.SameType, " and type", "")
	if !proposal.FromOwn {
		shared = ""
	}
	shared += words.If(p.SameCustomer, " for this customer", "") + words.If(p.SameLead && toItsLead, " in your projects", "")
	switch {
	case p.Regression:
		return "The paper’s regression on the matching jobs of similar projects gives " + hours + "."
	case p.Curve != nil:
		return curveReason(p.Curve, proposal.Quantity)
	case !proposal.FromOwn && times(p.Hours/p.Base) == times(1):
		return fmt.Sprintf("In a project of this size, such jobs%s take %s.", shared, hours)
	case !proposal.FromOwn:
		return fmt.Sprintf("Such jobs%s usually take %s; at this project’s size they take %s that, or %s.",
			shared, words.Hours(p.Base), times(p.Hours/p.Base), hours)
	case p.Held:
		return fmt.Sprintf("Estimates of this size run far under. Without a close precedent they count %s under; "+
			"on your %s that is %s.", words.Percent(1-recommend.LeastOfOwn), words.Grouped(own.Value), hours)
	case p.FirmShare == 0:
		return "The firm has too few past estimates to correct yours, so it stands."
	}
	over, runs := p.Hours/p.Base-1, "typically hold"
	if percent := words.Percent(math.Abs(over)); percent != words.Percent(0) {
		runs = "typically run " + percent + words.If(over > 0, " over", " under")
	}
	return fmt.Sprintf("Estimates of this size%s %s; on your %s that is %s.", shared, runs,
		words.Grouped(own.Value), hours)
}

func roundedTo(typical float64, rounded history.Hours) string {
	return words.If(offer.RoundHours(typical) == rounded.Value, "", ", rounded to "+words.Recorded(rounded))
}
