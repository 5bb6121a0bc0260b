package importer

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// claimTotals falls back on the hours that include the sub-tasks', where an export lacks each ticket's own.
func (l *Layout) claimTotals(options Options) {
	for _, role := range []Role{Estimated, Actual} {
		column := l.labelled(l.Format.Totals[role])
		name, chosen := options.Columns[role]
		if column >= 0 && !l.has(role) && (!chosen || name != "") && (role == Estimated || !l.has(Worklogs)) {
			l.Columns[role] = []int{column}
		}
		if column >= 0 && l.first(role) == column {
			l.totalled = append(l.totalled, role)
		}
	}
}

// askAboutTotals asks where the file does not show which tickets are within another's hours.
func (t *table) askAboutTotals() {
	nested := t.Format.NestedTypes
	isFlat := nested != nil && t.has(Type) &&
		!slices.ContainsFunc(t.rows, func(row sheet.Row) bool { return nested.MatchString(t.raw(row, Type)) })
	for _, role := range t.totalled {
		if !t.has(Parent) && !isFlat && !t.decided(role) {
			t.askColumn(role, "the column %q includes sub-tasks, and no column names their parents, "+
				"so it may count hours twice", t.Header[t.first(role)])
		}
	}
}

// keepOwnHours takes the hours of each ticket's children off a figure that includes them.
func (t *table) keepOwnHours(rows []Row) {
	for _, role := range t.totalled {
		children := map[string]float64{}
		for i := range rows {
			if ticket := rows[i].Ticket; ticket != nil && ticket.Parent != "" {
				children[ticket.Parent] += rows[i].hours(role).Value
			}
		}
		for i := range rows {
			ticket, hours := rows[i].Ticket, rows[i].hours(role)
			if ticket == nil {
				continue
			}
			// A smaller figure cannot include the children, as that of an epic in Jira may not.
			switch own := hours.Value - cmp.Or(children[ticket.ID], children[ticket.Number]); {
			case own > 0.005:
				hours.Value = own
			case own > -0.005 && role == Estimated:
				*hours = history.Hours{}
			case own > -0.005:
				hours.Value = 0
			}
		}
	}
}

func (r *Row) hours(role Role) *history.Hours {
	if role == Estimated {
		return &r.Estimated
	}
	return &r.Actual
}
