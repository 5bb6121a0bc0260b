package web

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app/sources"
)

func TestPastedAndTypedDaysAndWeeksAreTheFirms(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	must(t, site.app.Sources.SetWorkweek(site.ctx(), sources.Workweek{HoursPerDay: 8.5, DaysPerWeek: 4}))
	d := site.draft("Shop")
	d.do("/jobs", "pasted", "Phase\tTask\tEstimate (days)\nBuild\t\t2.25\n\tBlog\t2\n\tAd\t0.25\nGrand Total\t\t2.25\n")
	d.do("/jobs", "title", "Checkout", "hours", "1w")
	d.try("/jobs", "pasted", "Logo\t4\t600").want(t, http.StatusUnprocessableEntity, "2 columns of figures")

	var got []string
	for _, job := range d.stored().Jobs {
		got = append(got, fmt.Sprintf("%s: %s %g", job.Kind.Label(), job.Title, job.Own.Value))
	}
	// 2 × 8.5, 0.25 × 8.5 to the hundredth, and 4 × 8.5.
	want := []string{
		"Section heading: Build 0", "By the hour: Blog 17", "By the hour: Ad 2.13", "By the hour: Checkout 34",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
