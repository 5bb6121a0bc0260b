package web

import (
	"context"
	"testing"
)

func TestTheImportPageLeadsToARunningImportAndBack(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	b := site.newBrowser()
	_, err := site.app.Tasks.Start(site.ctx(), importTask+"1", "Importing",
		func(ctx context.Context, _ func(done, total int)) (string, error) {
			<-ctx.Done()
			return "", ctx.Err()
		})
	must(t, err)
	b.open("/imports")
	b.press("Follow or cancel it")
	b.press("Cancel")
	b.waitFor("#task", "Cancelled")
	b.look("task-cancelled")
	b.press("Go back")
	b.waitUntil(`location.pathname === "/imports"`)
}
