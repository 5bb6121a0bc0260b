//go:build linux || darwin

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"precedent/internal/store"
)

// firmWithWork returns a running firm that has imported the batch "Kept".
func firmWithWork(t *testing.T) *firm {
	f := newFirm(t)
	_, err := f.send(http.MethodPost, "/api/import", batchOfProjects("Kept", 10))
	noError(t, err)
	return f
}

func wantOnlyKept(t *testing.T, dir string) {
	t.Helper()
	if got := storedJobs(t, dir); len(got) != 1 || got["Kept"] != 10*batchJobs {
		t.Errorf("the history holds %v", got)
	}
}

// databaseBytes is the room that the database takes, with its log.
func databaseBytes(tb testing.TB, dir string) (size int64) {
	names, err := filepath.Glob(filepath.Join(dir, store.FileName+"*"))
	noError(tb, err)
	for _, name := range names {
		info, err := os.Stat(name)
		noError(tb, err)
		size += info.Size()
	}
	return size
}

func TestAFullDiskRefusesWhatDoesNotFitAndLosesNothing(t *testing.T) {
	t.Parallel()
	f := firmWithWork(t)
	f.stop(t)
	before := databaseBytes(t, f.dir)
	f.start(t, fileLimit+"=5000000")
	large := batchOfProjects("Large", 20_000)
	if got, _ := f.send(http.MethodPost, "/api/import", large); got.status != http.StatusServiceUnavailable || !strings.Contains(got.body, "disk is full") {
		t.Errorf("got %d %s", got.status, got.body)
	}
	_, err := f.post("/sign-in", url.Values{"email": {"ada@firm.example"}, "password": {adminPassword}})
	noError(t, err)
	_, err = f.post("/offers", url.Values{"title": {"Small enough"}})
	noError(t, err)
	if left := databaseBytes(t, f.dir); left > before+100_000 {
		t.Errorf("the database's files grew from %d to %d bytes", before, left)
	}
	f.stop(t)
	wantOnlyKept(t, f.dir)

	elsewhere := t.TempDir()
	launch(t, []string{fileLimit + "=50000"}, "backup", filepath.Join(elsewhere, "copy"), "--data", f.dir).wantRefusal(t, "disk is full")
	if left, _ := os.ReadDir(elsewhere); len(left) > 0 {
		t.Errorf("the failed backup left %v", left)
	}
	checkDatabaseAndBackups(t, f.dir)
}

func TestAReadOnlyFolderIsRefused(t *testing.T) {
	t.Parallel()
	f := firmWithWork(t)
	f.stop(t)
	noError(t, os.Chmod(filepath.Dir(f.dir), 0o755))
	setModes := func(file, folder os.FileMode) {
		names, err := filepath.Glob(filepath.Join(f.dir, "precedent*"))
		noError(t, err)
		for _, name := range names {
			noError(t, os.Chmod(name, file))
		}
		noError(t, os.Chmod(f.dir, folder))
	}
	setModes(0o444, 0o555)
	for _, dir := range []string{f.dir, filepath.Join(f.dir, "new")} {
		launch(t, []string{asNobody + "=1"}, serveArgs(dir)...).wantRefusal(t, "read-only")
	}
	setModes(0o600, 0o700)
	wantOnlyKept(t, f.dir)
}

func TestACorruptDatabaseIsRefusedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	f, backup := firmWithWork(t), filepath.Join(t.TempDir(), "copy.db")
	_, _, err := run(t, "backup", backup, "--data", f.dir)
	noError(t, err)
	launch(t, nil, "backup", backup, "--data", f.dir).wantRefusal(t, "--replace")
	launch(t, nil, "restore", backup, "--data", f.dir).wantRefusal(t, "Stop it")
	f.stop(t)

	noError(t, os.WriteFile(filepath.Join(f.dir, store.FileName), bytes.Repeat([]byte("wreck"), 10_000), 0o600))
	launch(t, nil, serveArgs(f.dir)...).wantRefusal(t, "precedent restore --data "+f.dir)
	if _, said, err := run(t, "restore", backup, "--data", f.dir); err != nil || !strings.Contains(said, "_damaged.db") {
		t.Fatalf("got %q, %v; want to be told where the damaged database is", said, err)
	}
	wantOnlyKept(t, f.dir)

	f.start(t)
	for _, path := range []string{"/account", "/api/offers"} {
		if _, err := f.send(http.MethodGet, path, ""); err == nil {
			t.Errorf("%s takes a credential from before the restore", path)
		}
	}
	_, err = f.post("/sign-in", url.Values{"email": {"ada@firm.example"}, "password": {adminPassword}})
	noError(t, err)
}

func TestASecondServerIsRefusedThePortAndTheFolder(t *testing.T) {
	t.Parallel()
	f := firmWithWork(t)
	launch(t, nil, "serve", "--addr", strings.TrimPrefix(f.url, "http://"), "--data", t.TempDir()).wantRefusal(t, "in use by another program")
	launch(t, nil, serveArgs(f.dir)...).wantRefusal(t, "Another server is running")
	_, err := f.send(http.MethodGet, "/health", "")
	noError(t, err)
	wantOnlyKept(t, f.dir)
}

func TestSIGTERMFinishesARequestUnderWay(t *testing.T) {
	t.Parallel()
	f, body := newFirm(t), batchOfProjects("Kept", 10)
	address := strings.TrimPrefix(f.url, "http://")
	connection, err := net.Dial("tcp", address)
	noError(t, err)
	defer connection.Close()
	replies := bufio.NewReader(connection)
	wantStatus := func(want int) {
		response, err := http.ReadResponse(replies, nil)
		noError(t, err)
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Fatalf("status %d, want %d", response.StatusCode, want)
		}
	}
	fmt.Fprintf(connection, "POST /api/import HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n",
		address, f.token, len(body))
	wantStatus(http.StatusContinue) // the handler is now reading the body

	noError(t, f.Process.Signal(syscall.SIGTERM))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := f.send(http.MethodGet, "/health", ""); err != nil {
			break // it takes no new requests
		}
	}
	_, err = io.WriteString(connection, body)
	noError(t, err)
	wantStatus(http.StatusOK)
	noError(t, f.Wait())
	wantOnlyKept(t, f.dir)
}
