package tableview

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/app/tables"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/internal/words"
	"precedent/views/ui"
)

// CocomoURL is the address of the saved COCOMO plan.
const CocomoURL = "/cocomo"

const cocomoSizeHint = "Thousands of lines of code or, when calibrated, the table’s measure of size"

func cocomoWording(decides bool) planWording {
	named := func(change analysis.Change) (label, value string) {
		if driver, ok := analysis.CostDriverNamed(change.Attribute); ok {
			return driver.Label, planValue(driver.Column(), change.Value)
		}
		return "Size", planValue(table.Column{Kind: table.Number}, change.Value)
	}
	return planWording{
		url: CocomoURL + "/decisions", decides: decides,
		title: func(change analysis.Change) string {
			label, value := named(change)
			return label + ": " + value
		},
		value: func(change analysis.Change) string {
			_, value := named(change)
			return value
		},
	}
}

// cocomoAsPlanStep returns what the buttons that W's steps have need to know.
func cocomoAsPlanStep(step analysis.CocomoDecidedStep) analysis.DecidedStep {
	return analysis.DecidedStep{
		Step: analysis.Step{Change: step.Change, Alternatives: step.Alternatives}, Verdict: step.Verdict,
	}
}

func cocomoTableIsGone(id string, uploaded []tables.TableSummary) bool {
	return id != "" && id != tables.HistoryTable &&
		!slices.ContainsFunc(uploaded, func(stored tables.TableSummary) bool { return stored.ID == id })
}

func cocomoRated(fit *analysis.Calibration) string {
	switch len(fit.Rated) {
	case analysis.CostDriverCount:
		return ""
	case 0:
		return "The table has none of the ratings, so “nominal” means as in your usual project."
	}
	return fmt.Sprintf("The table has %d of the ratings; for the others, “nominal” means as in your usual project.",
		len(fit.Rated))
}

// cocomoHazards names the two greatest parts of a threat that is large enough to show.
func cocomoHazards(result *analysis.CocomoResult) string {
	var pairs []string
	for _, hazard := range result.Hazards[:min(2, len(result.Hazards))] {
		side := func(i int) string {
			driver, _ := analysis.CostDriverNamed(hazard.Drivers[i])
			return planValue(driver.Column(), hazard.Ratings[i]) + " “" + driver.Label + "”"
		}
		if hazard.Threat >= 0.1 {
			pairs = append(pairs, fmt.Sprintf("%s from %s with %s", words.Fixed(hazard.Threat, 1), side(0), side(1)))
		}
	}
	if pairs == nil {
		return ""
	}
	return "Here it has " + strings.Join(pairs, ", and ") + "."
}

func cocomoUnit(result *analysis.CocomoResult) string {
	if result.Calibration != nil {
		return result.Calibration.EffortColumn
	}
	return "Person-months"
}

func cocomoHeadline(result *analysis.CocomoResult) string {
	choices := words.Count(len(result.Steps), "choice")
	if saved := words.Percent(result.Together.Typical); result.Together.Typical > 0 && saved != "0%" {
		return choices + " could save " + saved + " of the effort"
	}
	return choices + " could make it a better project, though not a cheaper one"
}

// cocomoFact is what steps do to one of the four goals.
type cocomoFact struct{ label, shift, change string }

// tone goes by the text, so that a change too small to show has no colour.
func (f cocomoFact) tone() string {
	switch {
	case strings.HasPrefix(f.change, "+"):
		return "worse"
	case strings.HasPrefix(f.change, "−"):
		return "better"
	}
	return "same"
}

func cocomoEffects(effect analysis.CocomoEffect) [4]cocomoFact {
	return [4]cocomoFact{
		{label: "Effort", change: words.Change(effect.Effort)},
		{label: "Calendar months", change: words.Change(effect.Months)},
		{label: "Defects left", change: words.Change(effect.Defects)},
		{label: "Threat, in points", change: words.Points(effect.Threat)},
	}
}

// cocomoTotals adds the figures before and after to an effect, where they are known.
func cocomoTotals(result *analysis.CocomoResult, after analysis.Forecast, effect analysis.CocomoEffect) [4]cocomoFact {
	shift := func(before, after float64) string {
		return words.If(before > 0, words.About(before)+" → "+words.About(after), "")
	}
	facts, before := cocomoEffects(effect), result.Before
	facts[0].label, facts[0].shift = cocomoUnit(result), shift(before.P50, after.P50)
	facts[1].shift = shift(before.Months, after.Months)
	facts[2].shift = shift(before.Defects, after.Defects)
	facts[3].shift = words.Fixed(before.Threat, 1) + " → " + words.Fixed(after.Threat, 1)
	return facts
}

func cocomoFinding(step analysis.CocomoStep) (ui.Tone, string) {
	switch step.Finding {
	case analysis.CocomoGain:
		if step.Unpriced {
			return ui.Warn, "Its cost is not counted"
		}
		return ui.Good, "A clear gain"
	case analysis.CocomoWorthIt:
		return ui.Other, "Worth its price"
	case analysis.CocomoMoreDefects:
		return ui.Warn, "More defects"
	case analysis.CocomoBuildsLess:
		return ui.Warn, "Builds less"
	case analysis.CocomoTradeOff:
		return ui.Warn, "A trade-off"
	}
	return ui.Plain, "Little difference"
}

// cocomoReasons returns the sentences under a step.
func cocomoReasons(review *analysis.CocomoReview, step analysis.CocomoDecidedStep, wording planWording) []string {
	end := func(i int) string {
		return wording.value(analysis.Change{Attribute: step.Attribute, Value: step.Open[i]})
	}
	said := []string{fmt.Sprintf("This is against leaving it open between %s and %s.", end(0), end(1))}
	switch step.Finding {
	case analysis.CocomoMoreDefects:
		said = append(said, "The effort leaves out the work of mending these defects after delivery.")
	case analysis.CocomoBuildsLess:
		said = append(said, "It is a smaller project, not a cheaper way to do the same one.")
	case analysis.CocomoSlight:
		said = append(said, "It changes too little to be worth settling.")
	default:
		said = append(said, cocomoSteadiness(step.Step))
	}
	if step.Unpriced {
		said = append(said, "The models charge nothing for this, so they always want the most. Add its hours yourself.")
	}
	for _, lapsed := range review.Lapsed {
		if lapsed.Attribute == step.Attribute && wording.decides {
			said = append(said, "Deciding here replaces your earlier choice, "+wording.value(lapsed.Change)+".")
		}
	}
	return said
}

func cocomoSteadiness(step analysis.CocomoStep) string {
	text := fmt.Sprintf("It is better overall in %d of %d tunings", step.Holds, analysis.CocomoTunings)
	if least, most := words.Percent(step.Saving.Least), words.Percent(step.Saving.Most); step.Saving.Least > 0 {
		text += ", and saves " + words.If(least == most, least, least+" to "+most) + " of the effort"
	}
	return text + "."
}

func cocomoLapse(lapsed analysis.CocomoLapsed) string {
	switch lapsed.Lapse {
	case analysis.CocomoAlready:
		return "is how the project is described now, so it is in the estimate and no longer a change."
	case analysis.CocomoFixed:
		return "does not count until you tick “can change” for it again."
	}
	return "does not count until the description allows that value again."
}
