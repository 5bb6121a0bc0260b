package connections_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/connections"
	"precedent/internal/fault"
	"precedent/internal/testenv"
	"precedent/internal/tracker"
)

var adminKey, ownHoursKey = strings.Repeat("a1", 20), strings.Repeat("b2", 20)

// redmineSetup makes three projects. Ben sees only his own hours, and Ada has more entries than a page holds.
var redmineSetup = `
	ada = User.find_by_login("admin")
	ada.update!(firstname: "Ada", lastname: "Fern", must_change_passwd: false)
	ben = User.create!(login: "ben", firstname: "Ben", lastname: "Okoro", mail: "ben@example.com")
	{ada => "` + adminKey + `", ben => "` + ownHoursKey + `"}.each do |user, key|
		Token.create!(user: user, action: "api").update_column(:value, key)
	end
	role = Role.create!(name: "Own hours", time_entries_visibility: "own",
		permissions: [:view_issues, :view_time_entries, :log_time])
	User.current = ada
	shop, brochure, old = ["Shop", "Brochure", "Old"].map do |name|
		Project.create!(name: name, identifier: name.downcase, is_public: false).tap do |project|
			Member.create!(project: project, user: ben, roles: [role])
		end
	end
	closed = IssueStatus.find_by(is_closed: true)
	design, build, layout, print = [[shop, "Design", 10], [shop, "Build", 6], [brochure, "Layout", 6], [old, "Print", 2]].map do |project, subject, hours|
		Issue.create!(project: project, tracker: Tracker.first, author: ada, subject: subject, estimated_hours: hours, notify: false)
	end
	[design, layout, print].each { |issue| issue.reload.update!(status: closed, notify: false) }
	book = lambda do |issue, user, hours, days_ago|
		TimeEntry.create!(project: issue.project, issue: issue, user: user, author: user, hours: hours,
			spent_on: Date.today - days_ago, activity: TimeEntryActivity.first)
	end
	book.(design, ada, 5, 4); book.(design, ben, 7.25, 3); book.(build, ben, 2, 2); book.(build, ada, 4.75, 1)
	book.(layout, ben, 4.5, 300)
	many = book.(print, ada, 0.25, 400)
	TimeEntry.insert_all([many.attributes.except("id")] * 119)
	old.close`

func TestRealRedmine(t *testing.T) {
	t.Parallel()
	address, f, redmine := testenv.Redmine(t, redmineSetup), newFirm(t), tracker.Named("redmine")
	f.now = time.Now()
	access := func(key string) tracker.Access { return tracker.Access{Address: address, Token: tracker.Token(key)} }
	call := func(method, path, body string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, address+path, strings.NewReader(body))
		must(t, err)
		request.Header = http.Header{"X-Redmine-Api-Key": {adminKey}, "Content-Type": {"application/json"}}
		reply, err := http.DefaultClient.Do(request)
		must(t, err)
		defer reply.Body.Close()
		said, err := io.ReadAll(reply.Body)
		if err != nil || reply.StatusCode >= http.StatusMultipleChoices {
			t.Fatalf("%s %s: %s %s %v", method, path, reply.Status, said, err)
		}
	}
	history := func(layout, shop string) string {
		return "Brochure: Layout 6/" + layout + "; Old: Print 2/30; Shop: " + shop
	}

	_, err := f.Connect(t.Context(), redmine, connections.Settings{Access: access(strings.Repeat("c3", 20))})
	if fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), "does not accept the token") {
		t.Errorf("a wrong key: %v", err)
	}

	f.connect(redmine, access(adminKey))
	f.sync()
	if came := fmt.Sprint(f.review(connections.FirstLoad).Came.People); came != "[{Ada Fern 122 39.75} {Ben Okoro 3 13.75}]" {
		t.Errorf("came: %s", came)
	}
	f.wants("previewed", "")
	f.confirm(false)
	f.wants("loaded", history("4.5", "Build 6/6.75*, Design 10/12.25"))
	f.staysAsItIs("loaded")

	for _, step := range []struct{ name, method, path, body, want string }{
		{"edited", http.MethodPut, "/time_entries/1.json", `{"time_entry": {"hours": 6}}`,
			history("4.5", "Build 6/6.75*, Design 10/13.25")},
		{"rebooked", http.MethodPut, "/time_entries/3.json", `{"time_entry": {"issue_id": 3, "project_id": 2}}`,
			history("6.5", "Build 6/4.75*, Design 10/13.25")},
		{"deleted", http.MethodDelete, "/time_entries/4.json", `{}`, history("6.5", "Build 6/-*, Design 10/13.25")},
		{"reopened", http.MethodPut, "/issues/1.json", `{"issue": {"status_id": 2, "estimated_hours": ""}}`,
			history("6.5", "Build 6/-*, Design -/13.25*")},
		{"an issue deleted", http.MethodDelete, "/issues/2.json", `{}`, history("6.5", "Design -/13.25*")},
		{"archived", http.MethodPut, "/projects/2/archive.json", `{}`, history("6.5", "Design -/13.25*")},
	} {
		call(step.method, step.path, step.body)
		if step.name == "an issue deleted" { // only a reading of everything misses an issue without hours
			f.sync()
		}
		f.anHourLater()
		f.wants(step.name, step.want)
	}
	if c := f.connection(); c.Waits() != "" || fmt.Sprint(c.Came.KeptProjects) != "[Brochure]" {
		t.Errorf("after archiving, %q waits and the projects %v are kept", c.Waits(), c.Came.KeptProjects)
	}

	must(t, f.edit(access(ownHoursKey)))
	f.sync()
	review := f.review(connections.Losses)
	if got := fmt.Sprint(review.Came.People, review.Missing.People); got != "[{Ben Okoro 1 7.25}] [{Ada Fern 121 36}]" {
		t.Errorf("with a key that sees its own hours, came and missing: %s", got)
	}
	f.confirm(false)
	f.wants("a key that sees its own hours", history("6.5", "Design -/13.25*"))

	// One missing issue could as well have been deleted, but Redmine answers 403 for it and not 404.
	call(http.MethodPost, "/issues.json", `{"issue": {"project_id": 1, "subject": "Launch", "estimated_hours": 8}}`)
	f.sync()
	call(http.MethodPut, "/issues/5.json", `{"issue": {"is_private": true}}`)
	f.sync()
	f.wants("an issue made private", history("6.5", "Design -/13.25*, Launch 8/-*"))
	if missing := f.review(connections.Losses).Missing; missing.Tasks != 1 {
		t.Errorf("an issue made private: missing %+v", missing)
	}
}
