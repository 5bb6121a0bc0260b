package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/web"
)

// These tests run the real server on synctest's clock, on which an hour passes at once.

// pipeListener has connections in memory, since that clock stands still while anything waits for a socket.
type pipeListener struct {
	waiting chan net.Conn
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l.waiting; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error {
	close(l.waiting)
	return nil
}

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

type pipeServer struct {
	t        *testing.T
	app      *app.App
	listener pipeListener
	stop     func() error
}

func servePipes(t *testing.T, config app.Config) *pipeServer {
	t.Helper()
	application, err := app.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	s := &pipeServer{t: t, app: application, listener: pipeListener{waiting: make(chan net.Conn)}}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- serveUntilStopped(ctx, s.listener, application, web.Options{})
		close(ended)
	}()
	s.stop = func() error {
		cancel()
		defer application.Close()
		return <-ended
	}
	return s
}

// send opens a connection and writes to it.
func (s *pipeServer) send(text string) net.Conn {
	client, server := net.Pipe()
	s.listener.waiting <- server
	s.t.Cleanup(func() { _ = client.Close() })
	if _, err := io.WriteString(client, text); err != nil {
		s.t.Fatal(err)
	}
	return client
}

func get(path string) string { return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n" }

// postHead announces a body. A client across a network would have its reply compressed, so it accepts that.
func postHead(path string, length int) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\nAccept-Encoding: gzip\r\n"+
		"Content-Type: application/x-www-form-urlencoded\r\n\r\n", path, length)
}

// replyOn reads a reply's status and body. The status is 0 if the server hangs up instead.
func replyOn(conn net.Conn) (status int, body string) {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body) // what is missing fails the comparison
	return response.StatusCode, string(content)
}

// hungUp reads whatever the server has to say by now, and reports whether it has closed the connection.
func hungUp(conn net.Conn) bool {
	_ = conn.SetReadDeadline(time.Now().Add(time.Second)) // fails only if it is closed
	_, err := io.Copy(io.Discard, conn)
	return err == nil
}

func TestTheServerHangsUpOnClientsThatStall(t *testing.T) {
	for name, test := range map[string]struct {
		sent  string
		limit time.Duration // as documented
	}{
		"in the headers":       {"GET /health HTTP/1.1\r\nHost: loc", 10 * time.Second},
		"in a form":            {postHead("/offers", 100) + "title=", time.Minute},
		"in an upload":         {postHead("/api/import", 100) + "Project,", 15 * time.Minute},
		"between two requests": {get("/health"), 2 * time.Minute},
	} {
		dir := t.TempDir()
		synctest.Test(t, func(t *testing.T) {
			s := servePipes(t, app.Config{Dir: dir, Demo: true})
			conn := s.send(test.sent)
			hungUp(conn)
			if time.Sleep(test.limit - 4*time.Second); hungUp(conn) {
				t.Errorf("%s: hung up early", name)
			}
			if time.Sleep(4 * time.Second); !hungUp(conn) {
				t.Errorf("%s: still connected", name)
			}
			if err := s.stop(); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		})
	}
}

func TestSlowClientsAreAnsweredWithinTheLimits(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := servePipes(t, app.Config{Dir: dir, Demo: true})
		const start, end = "Project,Task,Actual\n", "Shop,Logo,lots\n"
		upload := s.send(postHead("/api/import", len(start+end)) + start)
		slow, gone := s.send(get("/health")), s.send(get("/health"))

		time.Sleep(2*time.Minute - time.Second)
		if status, _ := replyOn(slow); status != http.StatusOK {
			t.Errorf("a reply that is fetched in time has status %d", status)
		}
		time.Sleep(2 * time.Second)
		if status, _ := replyOn(gone); status != 0 {
			t.Errorf("a reply that nobody fetched is still held, with status %d", status)
		}
		time.Sleep(12 * time.Minute)
		_, _ = io.WriteString(upload, end) // if this fails, so does the next step
		if _, body := replyOn(upload); !strings.Contains(body, "lots") {
			t.Errorf("the end of a slow upload was not read: %q", body)
		}

		finishing := s.send(postHead("/api/import", len(start+end)) + start)
		s.send(postHead("/api/import", 100))
		synctest.Wait()
		stopped := make(chan error)
		go func() { stopped <- s.stop() }()
		time.Sleep(shutdownTime - time.Second)
		_, _ = io.WriteString(finishing, end)
		if _, body := replyOn(finishing); !strings.Contains(body, "lots") {
			t.Errorf("a request under way was not finished on stopping: %q", body)
		}
		if err := <-stopped; err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("stopping with a stalled upload gives %v", err)
		}
	})
}

func TestThePrintedSetUpLinkEndsAfterAnHourOrARestart(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		var s *pipeServer
		start := func() (key string) {
			if s != nil {
				_ = s.stop() // the next start would fail
			}
			s = servePipes(t, app.Config{Dir: dir})
			var printed strings.Builder
			cmd := &cobra.Command{}
			cmd.SetContext(t.Context())
			cmd.SetOut(&printed)
			if err := announce(cmd, s.app, "http://localhost"); err != nil {
				t.Fatal(err)
			}
			_, key, _ = strings.Cut(strings.TrimSpace(printed.String()), "/set-up?key=")
			return key
		}
		want := func(when, request string, want int) {
			t.Helper()
			if status, _ := replyOn(s.send(request)); status != want {
				t.Errorf("%s: status %d, want %d", when, status, want)
			}
		}
		submit := func(key string) string {
			form := url.Values{
				"key": {key}, "name": {"Ada"}, "email": {"ada@firm.example"}, "password": {"plum kettle orbit lantern"},
			}.Encode()
			return postHead("/set-up", len(form)) + form
		}

		first := start()
		time.Sleep(59 * time.Minute)
		want("opened after 59 minutes", get("/set-up?key="+first), http.StatusOK)
		time.Sleep(time.Minute)
		want("submitted a minute later", submit(first), http.StatusNotFound)

		second, third := start(), start()
		want("from before a restart", submit(second), http.StatusNotFound)
		want("the newest", submit(third), http.StatusSeeOther)
		if key := start(); key != "" {
			t.Error("a link is printed although there is an admin")
		}
		_ = s.stop()
	})
}
