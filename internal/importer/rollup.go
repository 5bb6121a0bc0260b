package importer

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// claimTotals falls back on the hours that include the sub-tasks', where an export lacks each ticket's own.
func (l *Layout) claimTotals(options Options) {
	for _, role := range hourRoles {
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

// covers reports whether the tool's own column for some hours has the children's in a parent's.
func (l *Layout) covers(role Role) bool {
	return l.has(role) && (role == Estimated && l.Format.Covers.Estimated || role == Actual && l.Format.Covers.Actual)
}

// askAboutTotals asks where the file does not show which tickets are within another's hours.
func (t *table) askAboutTotals() {
	nested := t.Format.NestedTypes
	isNested := func(row sheet.Row) bool { return nested.MatchString(t.raw(row, Type)) }
	for _, role := range hourRoles {
		doubt := slices.Contains(t.totalled, role)
		if nested != nil && t.has(Type) && (doubt || t.covers(role)) {
			doubt = slices.ContainsFunc(t.rows, isNested)
		}
		if doubt && !t.has(Parent) && !t.decided(role) {
			t.askColumn(role, "the column %q includes sub-tasks, and no column names their parents, "+
				"so it may count hours twice", t.Header[t.first(role)])
		}
	}
}

// ownHours returns each ticket's hours without its children's, as the history will count them.
func (t *table) ownHours(rows []Row, role Role) []history.Hours {
	own, whole := make([]history.Hours, len(rows)), make([]float64, len(rows))
	children, seen := childrenOf(rows), make([]bool, len(rows))
	var visit func(i int) float64
	visit = func(i int) float64 {
		if seen[i] { // or within a circle of parents
			return whole[i]
		}
		seen[i] = true
		below, figure := 0.0, *rows[i].hours(role)
		for _, child := range children[i] {
			below += visit(child)
		}
		// A Σ that is smaller cannot include the children, as that of an epic in Jira may not.
		if own[i] = figure; t.covers(role) || figure.Value > below || sheet.AddsUp(figure.Value, below, 1) {
			own[i] = t.Format.Covers.OwnShare(figure, below)
		}
		whole[i] = own[i].Value + below
		return whole[i]
	}
	for i := range rows {
		visit(i)
	}
	return own
}

// childrenOf finds a ticket's parent by its key or, within its project, by its title.
func childrenOf(rows []Row) map[int][]int {
	type name struct {
		heading int32 // -1 for a key
		text    string
	}
	named, children := map[name]int{}, map[int][]int{}
	for i, row := range slices.Backward(rows) {
		if ticket := row.Ticket; ticket != nil {
			named[name{-1, ticket.ID}], named[name{-1, cmp.Or(ticket.Number, ticket.ID)}] = i+1, i+1
			named[name{row.Heading, history.Fold(row.Title)}] = i + 1
		}
	}
	for i, row := range rows {
		if row.Ticket != nil && row.Ticket.Parent != "" {
			key := row.Ticket.Parent
			if parent := cmp.Or(named[name{-1, key}], named[name{row.Heading, history.Fold(key)}]) - 1; parent != i {
				children[parent] = append(children[parent], i)
			}
		}
	}
	return children
}

func (r *Row) hours(role Role) *history.Hours {
	if role == Estimated {
		return &r.Estimated
	}
	return &r.Actual
}
