package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/history"
)

// migrateCatalogue makes services of the merged job spellings and of the synonyms. It is Go because both form chains.
func migrateCatalogue(ctx context.Context, tx *sql.Tx) error {
	var text []byte
	if err := tx.QueryRowContext(ctx, `SELECT rules FROM care`).Scan(&text); err != nil {
		return err
	}
	var old struct {
		Jobs     curation.Merges `json:"jobs"`
		Synonyms [][]string      `json:"synonyms"`
	}
	if err := json.Unmarshal(text, &old); err != nil {
		return err
	}
	var lines [][]string
	for _, merge := range old.Jobs.Sorted() {
		lines = append(lines, []string{old.Jobs.Name(merge.Spelling), merge.Spelling})
	}
	services := curation.Services{}
	for _, wordings := range joinLines(append(lines, old.Synonyms...)) {
		services[services.NewKey(wordings[0])] = curation.Service{Wordings: wordings}
	}
	text, err := json.Marshal(services)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		UPDATE care SET rules = json_set(json_remove(rules, '$.jobs', '$.synonyms'), '$.services', json(?))`, string(text))
	return err
}

// joinLines makes one group of the lines that share a phrase. The earliest phrase stays first.
func joinLines(lines [][]string) (groups [][]string) {
	holds := func(group []string, phrase string) bool {
		return slices.ContainsFunc(group, func(other string) bool { return history.Fold(other) == history.Fold(phrase) })
	}
	for _, line := range lines {
		var shared, joined []string
		first := len(groups)
		for i, group := range slices.Backward(groups) {
			if slices.ContainsFunc(line, func(phrase string) bool { return holds(group, phrase) }) {
				shared, first, groups = slices.Concat(group, shared), i, slices.Delete(groups, i, i+1)
			}
		}
		for _, phrase := range slices.Concat(shared, line) {
			if !holds(joined, phrase) {
				joined = append(joined, phrase)
			}
		}
		if len(joined) > 0 {
			groups = slices.Insert(groups, first, joined)
		}
	}
	return groups
}
