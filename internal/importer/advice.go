package importer

import (
	"cmp"
	"strings"
)

// Advice says how to settle a refusal, or returns "". Spell writes an option with a value, as a flag or a query does.
func (r *Refusal) Advice(spell func(option, value string) string) string {
	if forAll := spell; r.sheet != "" {
		spell = func(option, value string) string {
			return forAll(SheetOption, r.sheet+":"+option+"="+cmp.Or(value, "true"))
		}
	}
	switch option := r.Settle.Option; option {
	case "":
		return ""
	case SkipOption:
		return "Mend the file, or leave such rows out with " + spell(option, "") + "."
	case ReadOption:
		return "Leave the sheet out with " + spell(option, "false") + ", or read it with " + spell(option, "true") + "."
	case ColumnOption:
		role := string(r.Settle.Role)
		advice := "Name a column with " + spell(option, role+"=HEADER") + ", or none with " + spell(option, role+"=") + "."
		if r.Settle.MayAdd {
			advice += " Add a column to another with " + spell(PlusOption, role+"=HEADER") + "."
		}
		return advice
	default:
		return "Settle it with " + spell(option, strings.Join(Choices(option), "|")) + "."
	}
}
