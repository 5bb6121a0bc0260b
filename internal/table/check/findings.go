package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/outlier"
	"precedent/internal/words"
)

// Finding is one result of the check in plain words.
type Finding struct {
	Topic, Text string
	// Warning is whether the user should look into it.
	Warning bool
}

// Sentence returns the finding on one line.
func (f Finding) Sentence() string {
	return f.Topic + words.If(strings.HasSuffix(f.Topic, "?"), " ", ": ") + f.Text
}

// Findings returns what the table says in plain words, the most important first. Suspects and Spellings come before them.
func (r *Report) Findings() []Finding {
	findings := []Finding{r.drivers(), r.analogy()}
	if abnormal := r.abnormal(); len(abnormal) > 0 {
		findings = append(findings, Finding{"Unusual projects", fmt.Sprintf(
			"%s would change the picture if left out: %s. "+
				"Make sure that the figures are right; an estimate can ignore a project.",
			words.Count(len(abnormal), "project"), list(abnormal)), true})
	}
	findings = append(findings, r.typos(), r.gaps())
	var constant []string
	for _, column := range r.Columns {
		if column.Constant {
			constant = append(constant, column.Name)
		}
	}
	if len(constant) > 0 {
		findings = append(findings, Finding{
			Topic: "No information",
			Text:  "Every project has the same " + list(constant) + ", so no estimate can learn from that.",
		})
	}
	return append(findings, r.preparation())
}

func (r *Report) drivers() Finding {
	finding := Finding{Topic: "What effort depends on"}
	if len(r.Steps) == 0 {
		finding.Text = "No column explains more of the differences in " + r.Table.Effort +
			" than chance would. Expect wide ranges; a column for size usually helps most."
		finding.Warning = true
		return finding
	}
	steps := slices.Concat(r.Steps, r.Masked)
	first, explained := steps[0], 0.0
	var others []string
	for _, step := range steps {
		explained += step.Share
		others = append(others, r.Table.Columns[step.Column].Name)
	}
	finding.Text = fmt.Sprintf("%s explains %s of the differences in %s.",
		others[0], words.Percent(first.Share), r.Table.Effort)
	if len(others) > 1 {
		finding.Text += fmt.Sprintf(" With %s, that rises to %s.", list(others[1:]), words.Percent(explained))
	}
	const mostDirections = 6
	for _, step := range steps[:min(len(steps), mostDirections)] {
		finding.Text += " " + r.Direction(step)
	}
	return finding
}

// typos says how much it means that no further figure was named.
func (r *Report) typos() Finding {
	finding := Finding{Topic: "Typing errors"}
	switch {
	case len(r.Outliers.Outliers) == 0:
		finding.Text = "No figure contradicts the rest of its row. "
	case len(r.Outliers.Far()) == 0:
		finding.Text = "No figure is clearly wrong. "
	}
	finding.Text += fmt.Sprintf("The columns in use would show a tenfold error in %s about %d times in 12.",
		r.Table.Effort, int(math.Round(12*r.Outliers.Power)))
	return finding
}

func (r *Report) analogy() Finding {
	const topic = "Going by similar projects"
	if !r.Analogy.Suits() {
		return Finding{topic, analogyx.Unsuitable, true}
	}
	selection := &r.Analogy.Selection
	if r.Analogy.Without != nil {
		selection = r.Analogy.Without
	}
	return Finding{
		Topic: topic,
		Text: fmt.Sprintf(
			"Projects that are alike in %s took alike effort, so the nearest projects are a fair guide%s.",
			list(r.Table.Names(selection.Columns)),
			words.If(r.Misled, " once the figures that look wrong are mended or left out", "")),
	}
}

func (r *Report) abnormal() []string {
	var names []string
	for _, abnormal := range r.Analogy.Outliers {
		named := slices.ContainsFunc(r.Outliers.Far(), func(o outlier.Outlier) bool { return o.Row.ID == abnormal.Row.ID })
		if abnormal.Abnormal() && !named {
			names = append(names, abnormal.Row.Name)
		}
	}
	return names
}

func (r *Report) gaps() Finding {
	finding := Finding{Topic: "Missing values", Text: "Every project has every value."}
	var columns []string
	for _, column := range r.Columns {
		if column.Missing > 0 {
			columns = append(columns, column.Name)
		}
	}
	if r.Incomplete > 0 {
		finding.Text = fmt.Sprintf("Values for %s are missing in %s. %s",
			list(columns), words.Count(r.Incomplete, "project"),
			words.If(r.Omitted, "This check leaves those projects out.", "This check puts the usual value in their place."))
	}
	return finding
}

func (r *Report) preparation() Finding {
	return Finding{Topic: "Do fewer columns help?", Text: fmt.Sprintf(
		"%s Going by the three nearest projects was typically %s off with all columns, and %s off with only those "+
			"that matter.",
		words.If(r.After.MdMRE < r.Before.MdMRE, "Yes.", "Not here."), words.Percent(r.Before.MdMRE),
		words.Percent(r.After.MdMRE))}
}

// LayoutNotes says which columns are left out, and which may be known too late to estimate from.
func LayoutNotes(layout table.Layout) []Finding {
	var findings []Finding
	for _, field := range layout {
		if field.Reason != "" && field.Reason != table.ByChoice {
			findings = append(findings, Finding{Topic: "Left out", Text: field.Name + " " + field.Reason + "."})
		} else if field.MayBeOutcome() {
			findings = append(findings, Finding{
				Topic: "Known beforehand?",
				Text: "If " + field.Name + " is known only once a project is over, leave it out: " +
					"it makes estimates look better than they will be.",
				Warning: true,
			})
		}
	}
	return findings
}

// list joins the first few names as a sentence does.
func list(names []string) string {
	const shown = 6
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return words.Series(names)
}

// Merged writes a column's groups of levels, such as "low + medium | high".
func (c Column) Merged() string {
	groups := make([]string, len(c.Groups))
	for i, levels := range c.Groups {
		groups[i] = strings.Join(levels, " + ")
		if len(levels) > 8 {
			groups[i] = fmt.Sprintf("%s + %d more", strings.Join(levels[:6], " + "), len(levels)-6)
		}
	}
	return strings.Join(groups, " | ")
}
