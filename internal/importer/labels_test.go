package importer

import (
	"slices"
	"testing"
)

func TestEveryFormatIsWellFormed(t *testing.T) {
	for _, format := range Formats() {
		for role, labels := range format.Columns {
			if !slices.Contains(allRoles, role) ||
				slices.ContainsFunc(labels, func(l string) bool { return label(l) != l }) {
				t.Errorf("%s: the role %q is unknown, or one of %q can never match", format.Name, role, labels)
			}
		}
	}
}

func TestNoNameForHoursIsAlsoRuledOut(t *testing.T) {
	format := formatNamed(otherFormat)
	if i := slices.IndexFunc(format.Columns[Actual], format.NotHours.MatchString); i >= 0 {
		t.Errorf("%q can never be found", format.Columns[Actual][i])
	}
}
