package importer

import (
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"precedent/internal/history"
)

var (
	versionNumber = regexp.MustCompile(`(?:^|[^\pL])(?:v|version|rev)[ .]?(\d+)`)
	copyMark      = regexp.MustCompile(`\(\d+\)|\b(copy|kopie|copie)( (of|von|de))?\b`)
	// Versions that have numbers lie between these.
	versionRanks = map[string]int{
		"old": -1, "alt": -1, "ancien": -1, "backup": -1, "draft": -1, "entwurf": -1, "previous": -1,
		"new": newest, "neu": newest, "final": newest, "current": newest, "aktuell": newest, "updated": newest,
		"corrected": newest, "korrigiert": newest, "corrigé": newest, "fixed": newest,
	}
)

const newest = math.MaxInt32

// SplitVersion splits the name of a file or a worksheet into what all its versions share, and a rank that is higher
// for a newer one: "Costing (old)", "Costing", "Costing v2", "Costing final".
func SplitVersion(name string) (base string, rank int) {
	name = copyMark.ReplaceAllString(strings.ReplaceAll(history.Fold(name), "_", " "), " ")
	if found := versionNumber.FindStringSubmatch(name); found != nil {
		rank, _ = strconv.Atoi(found[1]) // too many digits give the highest
		name = versionNumber.ReplaceAllString(name, " ")
	}
	var kept []string
	marked := 0
	for _, word := range history.Words(name) {
		if said := versionRanks[word]; said == 0 {
			kept = append(kept, word)
		} else if marked >= 0 { // "Final (old)" is old
			marked = said
		}
	}
	if marked < 0 {
		return strings.Join(kept, " "), marked
	}
	return strings.Join(kept, " "), marked/2 + min(rank, newest/2)
}

// BareName returns a file's name without its folder and its extension.
func BareName(path string) string {
	return cleanText(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}
