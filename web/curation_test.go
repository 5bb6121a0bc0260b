package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/views/catalogueview"
	"precedent/views/ui"
)

func (s *site) learned() *snapshot.Snapshot {
	must(s.tb, s.app.Snapshots.Refresh(s.ctx()))
	snapshot, err := s.app.Snapshots.Current(s.ctx())
	must(s.tb, err)
	return snapshot
}

// mustLearnFrom checks how many of a project's jobs the model was given.
func (s *site) mustLearnFrom(key string, jobs int) {
	s.tb.Helper()
	evidence, got := s.learned().Evidence, 0
	if i := slices.IndexFunc(evidence, func(p history.Project) bool { return p.Key == key }); i >= 0 {
		got = len(evidence[i].Jobs)
	}
	if got != jobs {
		s.tb.Errorf("%d jobs of %q are evidence, want %d", got, key, jobs)
	}
}

func TestExclusionsLastAndCanBeUndone(t *testing.T) {
	s := historySite(t, smallHistory())
	s.post(s.pastURL("logo")+"/exclude", url.Values{"reason": {"Pro <bono>"}}).shows(t, "main .notice", "Pro <bono>")
	open := fmt.Sprint(s.past("open").Jobs[1].ID)
	s.mustLearnFrom("open", 0)
	s.post(s.pastURL("open")+"/exclude", url.Values{"job": {open}, "reason": {"Cancelled"}}).shows(t, "tbody", "Excluded: Cancelled")

	s.restart(func() {})
	s.mustLearnFrom("logo", 0)
	s.mustLearnFrom("open", 1)
	s.get(leftOutPath).shows(t, ".list", "Pro <bono>", "Print in Annual report")

	s.post(s.pastURL("logo")+"/restore", nil)
	s.post(s.pastURL("open")+"/restore", url.Values{"job": {open}})
	s.mustLearnFrom("logo", 3)
	s.mustLearnFrom("open", 0)
}

func TestCrossBookingRuleCanBeOverruled(t *testing.T) {
	s := historySite(t, smallHistory())
	s.get(crossBookedPath).shows(t, "tbody", "Trade fair", "Left out", "×40")
	s.mustLearnFrom("odd", 0)
	for _, step := range []struct {
		path, rule string
		jobs       int
	}{{s.pastURL("odd") + "/trust", "", 1}, {s.pastURL("odd") + "/doubt", "", 0}, {crossBookedPath, "off", 1}, {crossBookedPath, "on", 0}} {
		s.post(step.path, url.Values{"rule": {step.rule}})
		s.mustLearnFrom("odd", step.jobs)
	}
}

func TestRetiringAJobType(t *testing.T) {
	s := historySite(t, smallHistory())
	s.post("/history/retirements", url.Values{"type": {"sketches"}, "before": {"2024-03-12"}, "reason": {"Now digital"}}).
		shows(t, ".list", "31 jobs · Now digital")
	s.mustLearnFrom("logo", 2)
	s.post("/history/retirements/remove", url.Values{"type": {"Sketches"}})
	s.mustLearnFrom("logo", 3)
}

func TestMergesReachPagesAndAdvice(t *testing.T) {
	s := historySite(t, smallHistory())
	s.get(spellingsPath).shows(t, "#customers", "Bergmuehle AG")
	s.post(spellingsPath+"/customers", url.Values{"spelling": {"Bergmuehle AG"}, "name": {"Bergmühle"}}).
		shows(t, "#customers", "No two names", "Bergmuehle AG counts as Bergmühle")
	s.addWording("Layout", "Artwork")
	s.get(ui.CustomerURL("Bergmuehle AG")).shows(t, ".page-head", "Bergmühle", "3 projects")
	s.searchFor("q=bergmühle+layout").shows(t, "body", "2 projects")

	advise := func(customer, job string) []*recommend.Proposal {
		return s.learned().Advise(&recommend.Draft{Customer: customer, Jobs: []recommend.DraftJob{{Title: job}}}).Jobs
	}
	if diff := cmp.Diff(advise("Bergmühle", "Layout"), advise("bergmuehle ag", "Artwork")); diff != "" {
		t.Errorf("merged spellings get other advice:\n%s", diff)
	}
	s.post(spellingsPath+"/customers/remove", url.Values{"spelling": {"Bergmuehle AG"}})
	s.changeWording("Layout", "Artwork", catalogueview.Remove)
	if cmp.Equal(advise("Bergmühle", "Layout"), advise("bergmuehle ag", "Artwork")) {
		t.Error("the merges were not undone")
	}
	s.post(spellingsPath+"/apart", url.Values{"spelling": {"Bergmühle"}, "name": {"Bergmuehle AG"}}).shows(t, "#customers", "No two names")
}

func TestBadRulesAreRefusedWithTheirCause(t *testing.T) {
	s := historySite(t, smallHistory())
	version := s.learned().Version
	for _, bad := range [][3]string{
		{s.pastURL("logo") + "/exclude", "reason=+", "Give a reason"},
		{s.pastURL("logo") + "/exclude", "reason=" + strings.Repeat("x", 501), "500 characters"},
		{s.pastURL("logo") + "/exclude", "reason=x&job=7000", "no longer in the history"},
		{"/projects/7000/exclude", "reason=x", "no longer in the history"},
		{"/history/retirements", "type=Lay&before=2024-01-01&reason=x", "no job type “Lay”"},
		{"/history/retirements", "type=Layout&before=soon&reason=x", "year, month and day"},
		{"/history/retirements", "type=Layout&before=2999-01-01&reason=x", "future"},
		{"/history/retirements", "type=Layout&reason=x", "Give the day"},
		{spellingsPath + "/customers", "spelling=Nobody&name=Quay", "no customer “Nobody”"},
	} {
		form, err := url.ParseQuery(bad[1])
		must(t, err)
		if got := s.fragment(http.MethodPost, bad[0], form); got.Status/100 != 4 || !strings.Contains(got.Body, bad[2]) {
			t.Errorf("%s with %s: %d %q, want %q", bad[0], bad[1], got.Status, got.Body, bad[2])
		}
	}
	if s.learned().Version != version {
		t.Error("a refused rule was stored")
	}
}
