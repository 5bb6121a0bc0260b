//go:build linux || darwin

package main

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"precedent/internal/sample"
	"precedent/internal/store"
)

func TestTheDemoSeedsItselfOnceAndKeepsToItsOwnFolder(t *testing.T) {
	t.Parallel()
	demo := &firm{dir: t.TempDir(), client: http.DefaultClient}
	start := func() {
		demo.process = launch(t, nil, "demo", "--addr", "127.0.0.1:0", "--data", demo.dir)
		demo.url = demo.address(t)
	}
	start()
	created, err := demo.post("/offers", url.Values{"title": {"Kept in the demo"}})
	noError(t, err)
	demo.stop(t)
	first, _, err := run(t, "export", "--data", demo.dir)
	noError(t, err)

	start()
	if page, err := demo.send(http.MethodGet, created.path, ""); err != nil || !strings.Contains(page.body, "Kept in the demo") {
		t.Errorf("the offer is gone: %v", err)
	}
	demo.stop(t)
	if second, _, _ := run(t, "export", "--data", demo.dir); second != first || strings.Count(first, "\n") < sample.DemoProjects {
		t.Errorf("the history had %d lines, and after a restart %d", strings.Count(first, "\n"), strings.Count(second, "\n"))
	}

	launch(t, nil, serveArgs(demo.dir)...).wantRefusal(t, "invented data")
	firmsFolder := folderWithHistory(t, "firm")
	launch(t, nil, "demo", "--addr", "127.0.0.1:0", "--data", firmsFolder).wantRefusal(t, "a firm's data")
}

func TestBadFlagsAreRefusedBeforeListening(t *testing.T) {
	t.Parallel()
	// The port is none, so nothing could be listened on even if a check let the flags through.
	for args, want := range map[string]string{
		"demo --addr :99999":                                                 "must be on loopback",
		"demo --addr 0.0.0.0:99999":                                          "must be on loopback",
		"serve --addr 127.0.0.1:99999 --url offers.example":                  "--url is",
		"serve --addr 127.0.0.1:99999 --url https://firm.example/offers":     "--url is",
		"serve --addr 127.0.0.1:99999 --proxy gateway":                       "--proxy is",
		"serve --addr 127.0.0.1:99999 --proxy ::1,10.0.0.0/8 --url http://a": "no HOST:PORT",
	} {
		if _, _, err := run(t, append(strings.Fields(args), "--data", t.TempDir())...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestCommandsReachARunningServer(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	command := func(args ...string) string {
		out, _, err := run(t, append(args, "--data", f.dir)...)
		noError(t, err)
		return strings.TrimSpace(out)
	}
	proposesBen := func() bool {
		got, err := f.send(http.MethodPost, "/api/recommend", `{"title": "Shop", "jobs": [{"job": "Job 1", "estimated_hours": 8}]}`)
		noError(t, err)
		return strings.Contains(got.body, `"lead":"Ben"`)
	}
	if proposesBen() {
		t.Fatal("a reviewer is proposed without any history")
	}
	file := filepath.Join(t.TempDir(), "history.csv")
	noError(t, os.WriteFile(file, []byte(batchOfProjects("P", 60)), 0o600))
	command("import", file)
	for deadline := time.Now().Add(time.Minute); !proposesBen(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the import never reached the server")
		}
	}

	link := command("user", "invite", "ben@firm.example", "--name", "ben")
	_, err := f.send(http.MethodGet, strings.TrimPrefix(link, f.url), "")
	noError(t, err)
	command("user", "change", "Ben", "--role", "read-only")
	command("user", "deactivate", "ben@firm.example")
	if proposesBen() || strings.Contains(command("recommend", "--json", file), `"lead":"Ben"`) {
		t.Error("someone who is deactivated is proposed as a reviewer")
	}
	if list := command("user", "list"); !regexp.MustCompile(`ben +ben@firm.example +read-only +deactivated`).MatchString(list) {
		t.Errorf("the list is\n%s", list)
	}
	command("user", "activate", "Ben")
	if !proposesBen() {
		t.Error("someone who is back is not proposed")
	}

	_, key, _ := strings.Cut(command("user", "reset", "ada@firm.example"), "key=")
	if _, err := f.send(http.MethodGet, "/account", ""); err == nil {
		t.Error("a sign-in outlasts a reset")
	}
	_, err = f.post("/join", url.Values{"key": {key}, "password": {"another long password"}})
	noError(t, err)
}

func TestNeitherLogNorDatabaseHoldsASecret(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	address, err := url.Parse(f.url)
	noError(t, err)
	secrets := []string{f.setUpKey, f.token, adminPassword, f.client.Jar.Cookies(address)[0].Value}
	page, err := f.post("/settings/people", url.Values{"name": {"Ben"}, "email": {"ben@firm.example"}, "role": {"lead"}})
	noError(t, err)
	link := regexp.MustCompile(`/join\?key=(\w+)`).FindStringSubmatch(page.body)
	secrets = append(secrets, link[1])
	for _, path := range []string{link[0], "/api/offers"} {
		_, err := f.send(http.MethodGet, path, "")
		noError(t, err)
	}
	_, _ = f.post("/sign-in", url.Values{"email": {adminPassword}, "password": {"typed in the wrong order"}})
	f.stop(t)

	database, err := os.ReadFile(filepath.Join(f.dir, store.FileName))
	noError(t, err)
	log := f.log.String()
	for i, secret := range secrets {
		if strings.Contains(log, secret) || strings.Contains(string(database), secret) {
			t.Errorf("secret %d is in the log or the database", i)
		}
	}
	for _, want := range []string{"method=GET route=/join status=200", `msg="wrong password"`, "msg=stopping"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s:\n%s", want, log)
		}
	}
}
