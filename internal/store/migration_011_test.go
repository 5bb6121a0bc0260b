package store

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// migratedRows fills a database of format 10, migrates it to 11, and returns the one text in each row of a query.
func migratedRows(t *testing.T, fill, query string) (rows []string) {
	t.Helper()
	dir := t.TempDir()
	noError(t, create(t.Context(), dir, firmMark))
	noError(t, using(filepath.Join(dir, FileName), writing, func(db *sql.DB) error {
		provider, err := newProvider(db)
		noError(t, err)
		_, err = provider.UpTo(t.Context(), 10)
		noError(t, err)
		_, err = db.ExecContext(t.Context(), fill)
		noError(t, err)
		_, err = provider.UpTo(t.Context(), 11)
		noError(t, err)
		rows, err = collect(t.Context(), db, func(row scanner) (text string, err error) {
			err = row.Scan(&text)
			return text, err
		}, query)
		return err
	}))
	return rows
}

// format1Offer inserts an offer whose log has these sentences, made at the seconds 1, 2, 3 and so on.
func format1Offer(id int, status, document string, log ...string) string {
	text := fmt.Sprintf(`INSERT INTO offers VALUES (%d, 1, '%s', 0, '', '', '', 0, 0, 0, '%s');`, id, status, document)
	for i, summary := range log {
		text += fmt.Sprintf(`INSERT INTO offer_changes VALUES (NULL, %d, '', %d, '%s', '', NULL);`, id, i+1, summary)
	}
	return text
}

// format1Revision inserts a revision with a discount of 2.5%, a job at a price, and options at 333 and 500.
func format1Revision(id, number int, currency, price string) string {
	return fmt.Sprintf(`INSERT INTO revisions VALUES (NULL, %d, %d, '',
		'{"sent": "1970-01-01T00:0%[2]d:00.5Z", "quote": {
		"terms": {"currency": "%s", "vat": "8.1"}, "granted": {"percent": "2.5"}, "lines": [{"job": 1, "amount": "%s"},
		{"job": 2, "optional": true, "amount": "333"}, {"job": 3, "optional": true, "amount": "500"}]}}', x'', x'');`,
		id, number, currency, price)
}

func TestOldOffersGetTheirAmountAndDates(t *testing.T) {
	const plain, ordered = `{"jobs": null}`, `{"jobs": [{"id": 1}, {"id": 2, "ordered": true}, {"id": 3}]}`
	fill := format1Offer(1, "draft", plain) +
		format1Offer(2, "closed", ordered, "Marked the offer as lost", "Took back that the offer was lost",
			"Marked the offer as won, with 1 option", "Closed the project at 3\u00a0h") +
		format1Revision(2, 1, "CHF", "9") + format1Revision(2, 2, "CHF", "1000") +
		format1Offer(3, "sent", plain, "Marked the offer as won", "Took back that the offer was won") +
		format1Revision(3, 1, "JPY", "1030") +
		format1Offer(4, "lost", plain, "Marked the offer as lost") + format1Revision(4, 1, "EUR", "200")
	want := []string{
		`[null,null,null,null]`,
		`["1299.67","CHF",120,3]`, // 1,333 less 33.325, which rounds to 33.33
		`["1004","JPY",60,null]`,  // 1,030 less 25.75, which rounds to 26
		`["195.00","EUR",60,1]`,
	}
	got := migratedRows(t, fill, `SELECT json_array(amount, currency, sent, decided) FROM offers ORDER BY id`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOldSentencesBecomeEventsAsFarAsTheyTell(t *testing.T) {
	const document = `{"jobs": [{"id": 1, "title": "Logo"}, {"id": 2, "title": "Text"}, {"id": 3, "title": "Text"}],
		"outcome": {"unplanned": [{"id": 4, "title": "Repair"}]}}`
	var log, want []string
	for _, entry := range [][2]string{
		{"Started the offer from “Shop”", `["create",null,null,null,null]`},
		{"Added “Logo”", `["add-job",null,null,null,null]`}, // another job had the title then
		{"Removed “Logo”", `["remove-job",null,null,null,null]`},
		{"Added “Logo”", `["add-job",1,null,null,null]`},
		{"Added 2 jobs", `["add-job",null,null,null,null]`},
		{"Set own hours of “Logo” to “12.5”", `["set",1,"own",null,"12.5"]`},
		{"Set own hours of “Text” to “3”", `["set",null,"own",null,"3"]`},
		{"Cleared planned hours of “Logo”", `["set",1,"planned",null,""]`},
		{"Accepted 1,200\u00a0h for “Logo”", `["accept-proposal",1,"planned",null,"1200"]`},
		{"Set the title to “A very long title that was cut…”", `["set",null,"title",null,null]`},
		{"Set the internal note of “Logo” to “One two”", `["set",1,"note",null,null]`},
		{"Set “Medium” to “Print”", `["set",null,"attribute:Medium",null,"Print"]`},
		{"Made “Logo” optional", `["set",1,"optional","","on"]`},
		{"Moved “Logo” to line 3", `["move-job",1,"line",null,"3"]`},
		{"Ignored “Shop”", `["ignore-past",null,null,null,null]`},
		{"Asked for changes: “Ask Ben for a review”", `["ask-changes",null,null,null,null]`},
		{"Sent revision 1 for EUR\u00a05.00", `["send",null,"status","draft","sent"]`},
		{"Set actual hours of “Repair” to “4”", `["set",4,"actual",null,"4"]`},
		{"Something else", `["",null,null,null,null]`},
	} {
		log, want = append(log, entry[0]), append(want, entry[1])
	}
	got := migratedRows(t, format1Offer(1, "won", document, log...),
		`SELECT json_array(action, job_id, field, value_before, value_after) FROM offer_changes ORDER BY id`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
