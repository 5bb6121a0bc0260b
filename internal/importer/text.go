package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// longestText is how many characters of a title or name are kept.
const longestText = 500

var (
	addressAfterName = regexp.MustCompile(`\s*<[^<>\s]+@[^<>\s]+>`)
	addressDomain    = regexp.MustCompile(`([\pL\d._%+-])@[\pL\d-]+(\.[\pL\d-]+)*\.\pL{2,}`)
	imageSuffix      = regexp.MustCompile(`@\dx\.\pL+$`)
	parentReference  = regexp.MustCompile(`^.*?(?:#(\d+)|\b([A-Z][A-Z\d_]*-\d+))(?::\s*(.*))?$`)
	progress         = regexp.MustCompile(`^\d\d? ?%$`)
	reference        = regexp.MustCompile(`^(.*?)\s*#(\d+)(?::\s*(.*))?$`)
)

// cleanText returns a cell as it is stored. Of an e-mail address, only the part before the @ is left.
func cleanText(cell string) string {
	if strings.Contains(cell, "@") {
		cell = addressDomain.ReplaceAllStringFunc(addressAfterName.ReplaceAllString(cell, ""),
			func(found string) string {
				if imageSuffix.MatchString(found) { // logo@2x.png
					return found
				}
				return found[:strings.IndexByte(found, '@')]
			})
	}
	cell = history.Tidy(cell)
	if len(cell) > longestText {
		if letters := []rune(cell); len(letters) > longestText {
			cell = string(letters[:longestText-1]) + "…"
		}
	}
	return strings.Clone(cell) // or it would keep its whole row in memory
}

// firstListed returns the first name of a list such as ClickUp's "[Ida, Tom]".
func firstListed(cell string) string {
	if !strings.HasPrefix(cell, "[") || !strings.HasSuffix(cell, "]") {
		return cell
	}
	first, _, _ := strings.Cut(cell[1:len(cell)-1], ",")
	return strings.Trim(first, `" `)
}

// stateOf returns what a status says, or Unstated for a word of the firm's own.
func stateOf(status string) source.State {
	switch status = strings.TrimRight(history.Fold(status), ".!"); {
	case slices.Contains(vocabulary().Done, status):
		return source.Done
	case slices.Contains(vocabulary().Open, status), progress.MatchString(status):
		return source.Open
	}
	return source.Unstated
}

// raw returns the first of a role's cells that has a value.
func (t *table) raw(row sheet.Row, role Role) string {
	for _, column := range t.Columns[role] {
		if cell := row.Cell(column); cell != "" && (t.Format.Tracker == "" || role == Job || !sheet.Missing(cell)) {
			return cell
		}
	}
	return ""
}

// text returns a role's value, as it is stored.
func (t *table) text(row sheet.Row, role Role) string {
	if cell := t.raw(row, role); cell != "" {
		return t.clean(cell)
	}
	return ""
}

// projectOf returns the name or else the code of a row's project, as it is written.
func (t *table) projectOf(row sheet.Row) string { return cmp.Or(t.raw(row, Project), t.raw(row, Code)) }

// namesOnly reports whether a row names no project, job or person, other than by one text.
func (t *table) namesOnly(row sheet.Row, text string) bool {
	roles := []Role{Project, Code, Customer, Job, Type, Person, Date, Status, ID}
	return !slices.ContainsFunc(roles, func(role Role) bool {
		cell := t.raw(row, role)
		return cell != "" && cell != text
	})
}
