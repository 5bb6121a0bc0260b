package testenv

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Where Debian's packages redmine and redmine-sqlite put the program and its empty database.
const (
	redmineProgram  = "/usr/share/redmine"
	redmineDatabase = "/var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default"
)

// Redmine starts Debian's Redmine on loopback, with a database of its own and its REST API on, and returns its
// address. Setup is Ruby to run first. Starting takes many seconds, so share one among a test's cases.
func Redmine(tb testing.TB, setup string) string {
	tb.Helper()
	empty, err := os.ReadFile(redmineDatabase)
	if err != nil {
		Skip(tb, "Debian's redmine and redmine-sqlite, readable by this user")
	}
	dir := tb.TempDir()
	database, ready := filepath.Join(dir, "db"), filepath.Join(dir, "port")
	if err := os.WriteFile(database, empty, 0o600); err != nil {
		tb.Fatal(err)
	}
	// One process sets up and serves, since loading Rails is nearly all of the time. WEBrick is loaded
	// before Bundler hides it.
	script := fmt.Sprintf(`require "webrick"; require "webrick/https"
		require "./config/environment"
		Setting.rest_api_enabled = "1"
		ActionMailer::Base.perform_deliveries = false
		%s
		Rack::Handler::WEBrick.run(Rails.application, Host: "127.0.0.1", Port: 0, AccessLog: []) do |server|
			File.write(ARGV[0] + ".new", server.config[:Port].to_s)
			File.rename(ARGV[0] + ".new", ARGV[0])
		end`, setup)
	var said bytes.Buffer
	command := exec.CommandContext(tb.Context(), Program(tb, "ruby"), "-e", script, ready)
	command.Dir, command.Stdout, command.Stderr = redmineProgram, &said, &said
	command.Env = append(os.Environ(), "RAILS_ENV=production", "DATABASE_URL=sqlite3:"+database)
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = command.Wait() }) // the test's context has killed it
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if port, err := os.ReadFile(ready); err == nil {
			return "http://" + net.JoinHostPort("127.0.0.1", string(port))
		}
	}
	_ = command.Process.Kill() // it may have ended already
	tb.Fatalf("Redmine did not start: %v: %s", command.Wait(), &said)
	return ""
}
