package tableview

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/internal/words"
	"precedent/views/ui"
)

// planWording says a plan's changes and figures in the words of one page.
type planWording struct {
	url     string // where decisions go
	unit    string // what effort is measured in, as a heading
	title   func(analysis.Change) string
	value   func(analysis.Change) string
	sized   bool // effort can be set against size
	decides bool // the person may decide
}

var planRatingWords = []string{"very low", "low", "nominal", "high", "very high", "extra high"}

// planValue spells out COCOMO's abbreviated ratings, and intervals.
func planValue(column table.Column, value string) string {
	if i := slices.Index(analysis.CocomoLevels(), strings.ToLower(value)); i >= 0 && planAbbreviated(column) {
		return planRatingWords[i]
	}
	if column.Kind == table.Number {
		return strings.Replace(value, "..", " to ", 1)
	}
	return value
}

func planAbbreviated(column table.Column) bool {
	return column.Kind == table.Rating && slices.EqualFunc(column.Levels, analysis.CocomoLevels(), strings.EqualFold)
}

// planLabel names a column, and says what it is if it is one of COCOMO's drivers.
func planLabel(column table.Column) string {
	if driver, ok := analysis.CostDriverNamed(column.Name); ok && planAbbreviated(column) {
		return fmt.Sprintf("%s (%s)", driver.Label, column.Name)
	}
	return column.Name
}

func planTableWording(past *table.Table, url string, decides bool) planWording {
	column := func(change analysis.Change) table.Column {
		if i := past.Index(change.Attribute); i >= 0 {
			return past.Columns[i]
		}
		return table.Column{Name: change.Attribute} // that of a shelved step may be gone
	}
	value := func(change analysis.Change) string { return planValue(column(change), change.Value) }
	return planWording{
		url: url, unit: strings.ToLower(past.Effort), sized: past.Size != table.NoSize, decides: decides,
		title: func(change analysis.Change) string { return planLabel(column(change)) + ": " + value(change) },
		value: value,
	}
}

func planShift(shift analysis.Shift) string {
	if !shift.Known() {
		return "–"
	}
	return words.About(shift.Before) + " → " + words.About(shift.After)
}

func planChange(shift analysis.Shift) string {
	if !shift.Known() {
		return "–"
	}
	return words.Change(shift.After / shift.Before)
}

func planAgainstRandom(step analysis.Step) string {
	if step.Rivals == 0 {
		return "none to compare"
	}
	return fmt.Sprintf("beats %d in 10", int(math.Round(10*step.BeatsRandom)))
}

func planFinding(finding analysis.StepFinding) (ui.Tone, string) {
	switch finding {
	case analysis.HoldsUp:
		return ui.Good, "Holds up"
	case analysis.MarksSmaller:
		return ui.Warn, "Mostly smaller projects"
	case analysis.Unsteady:
		return ui.Warn, "Weak evidence"
	}
	return ui.Plain, "Not confirmed"
}

// planBasis says how many held-back projects stand behind an effect.
func planBasis(effect analysis.Effect) string {
	if effect.Empty == effect.Trials {
		return "No held-back project was like this, so history cannot say what it would take."
	}
	text := fmt.Sprintf("Cheaper in %d of %s, going by about %s each time.",
		effect.Cheaper, words.Count(effect.Trials, "check"),
		words.Count(int(math.Round(effect.Rows)), "held-back project"))
	if effect.Empty > 0 {
		text += fmt.Sprintf(" In %d, no such project was left.", effect.Empty)
	}
	return text
}

func planVerdict(review *analysis.PlanReview) string {
	holding := 0
	for _, step := range review.Steps {
		if step.Finding == analysis.HoldsUp {
			holding++
		}
	}
	switch {
	case len(review.Steps) == 0:
		return "Nothing that can change set the cheaper projects apart"
	case holding == 0:
		return "No change stands out as a real saving"
	}
	return words.Count(holding, "change") + " went with less effort in projects like this"
}

// planSplit sets the unconfirmed steps apart. They are on view if they are all there is, or if one has been decided.
func planSplit(steps []analysis.DecidedStep) (shown, doubted []analysis.DecidedStep, open bool) {
	for _, step := range steps {
		if step.Finding == analysis.NotConfirmed {
			doubted, open = append(doubted, step), open || step.Verdict != analysis.Undecided
		} else {
			shown = append(shown, step)
		}
	}
	return shown, doubted, open || len(shown) == 0
}

func planStepID(change analysis.Change) string {
	return fmt.Sprintf("step-%x", crc32.ChecksumIEEE([]byte(change.Attribute+"\n"+change.Value)))
}
