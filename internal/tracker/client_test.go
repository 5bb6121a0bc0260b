package tracker_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"precedent/internal/fault"
	"precedent/internal/tracker"
	"precedent/internal/tracker/trackertest"
)

var quick = tracker.Limits{
	Reply: time.Minute, ReplySize: 1 << 16, Retries: 2, FirstPause: time.Millisecond, LongestPause: time.Minute,
}

// readAll returns the hours of all time entries.
func readAll(ctx context.Context, fake *trackertest.Fake, limits tracker.Limits) (hours float64, err error) {
	client := tracker.NewClient(fake.Tool, fake.Access(trackertest.Token), limits)
	defer client.Close()
	for cursor := (tracker.Cursor{}); !cursor.Done && err == nil; {
		var page tracker.Records
		page, cursor, err = client.Read(ctx, cursor)
		for _, entry := range page.Entries {
			hours += entry.Hours
		}
	}
	return hours, err
}

func answering(answer http.HandlerFunc) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		answer(w, r)
		return true
	}
}

func TestTheTokenGoesNowhereElse(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another server was asked for %s", r.URL)
	}))
	defer other.Close()
	elsewhere := other.URL + "/next?key=" + trackertest.Token
	check := func(tool string, answer http.HandlerFunc) {
		fake := trackertest.New(t, tool, trackertest.Agency())
		fake.Intercept = answering(answer)
		_, err := readAll(t.Context(), fake, quick)
		if err == nil || !strings.Contains(err.Error(), other.URL) || strings.Contains(err.Error(), "tok-") {
			t.Errorf("%s: %v", tool, err)
		}
	}
	for _, tool := range tracker.Tools {
		check(tool.Name, http.RedirectHandler(elsewhere, http.StatusFound).ServeHTTP)
	}
	check("harvest", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"projects": [], "links": {"next": %q}}`, elsewhere)
	})
	check("moco", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Link", "<"+elsewhere+`>; rel="next"`)
		fmt.Fprint(w, `[]`)
	})
}

func TestPassingTroubleIsRetried(t *testing.T) {
	for name, trouble := range map[string]http.HandlerFunc{
		"a rate limit": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"a restart": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"a reply that breaks off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "99")
			fmt.Fprint(w, `{"total_count": 0`)
		},
		"a redirect on its own host": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.RequestURI(), http.StatusFound)
		},
	} {
		fake := trackertest.New(t, "redmine", trackertest.Agency())
		fake.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			return len(fake.Requests)%2 == 1 && answering(trouble)(w, r)
		}
		if hours, err := readAll(t.Context(), fake, quick); hours != 26.5 || err != nil {
			t.Errorf("%s: read %v h, %v", name, hours, err)
		}
	}
}

func TestBadRepliesFailInPlainWords(t *testing.T) {
	saying := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	endless := func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			_, _ = io.WriteString(w, strings.Repeat(" ", 4096))
		}
	}
	for _, c := range []struct {
		tool   string
		answer http.HandlerFunc
		want   string
	}{
		{"redmine", saying("<html>Sign in, " + trackertest.Token), "not what its API sends"},
		{"redmine", saying(`{}`), "lacks the list"},
		{"harvest", saying(`{}`), "lacks the list"},
		{"jira", saying(`{"total": 0}`), "lacks the list"},
		{"redmine", saying(`{"total_count": 5, "projects": []}`), "ends before the total"},
		{"jira", saying(`{"total": 0, "issues": [], "nextPageToken": "x"}`), "again and again"},
		{"redmine", saying(`{"total_count": 0, "time_entries": [{"id": 1, "project": {"id": 1}}]}`),
			"lacks its ID, its day"},
		{"moco", saying(`[{"id": 1, "billing_variant": "project", "budget": 1e308, "hourly_rate": 1e-9}]`),
			"believable hours"},
		{"kimai", endless, "larger than 64 KiB"},
		{"kimai", http.NotFound, "not at this address"},
		{"kimai", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
			"status 302"},
	} {
		fake := trackertest.New(t, c.tool, trackertest.Agency())
		fake.Intercept = answering(c.answer)
		_, err := readAll(t.Context(), fake, quick)
		if fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), c.want) ||
			strings.Contains(err.Error(), "tok-") {
			t.Errorf("%s: got %v, want %q", c.tool, err, c.want)
		}
	}
}

func TestAReplyThatNeverEndsIsGivenUp(t *testing.T) {
	fake, limits := trackertest.New(t, "kimai", trackertest.Agency()), quick
	limits.Reply = 20 * time.Millisecond
	fake.Intercept = answering(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "[")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	if _, err := readAll(t.Context(), fake, limits); !strings.Contains(fault.Message(err), "took too long") {
		t.Error(err)
	}
}

// After its burst, MOCO's client waits for over a second, so a shorter deadline stops it unasked.
func TestRequestsKeepToTheToolsRate(t *testing.T) {
	firm := trackertest.Agency()
	for id := range 200 {
		firm.Entries = append(firm.Entries, trackertest.Entry{
			ID: 200 + id, Task: 11, Person: 1, Day: "2026-12-01", Hours: 1,
		})
	}
	fake := trackertest.New(t, "moco", firm)
	fake.PageSize = 1
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := readAll(ctx, fake, quick); err == nil || len(fake.Requests) > 21 {
		t.Errorf("%d requests went out: %v", len(fake.Requests), err)
	}
}

func TestAccessIsTidied(t *testing.T) {
	for typed, want := range map[string]string{
		"Time.Example.com/kimai/api/":   "https://time.example.com/kimai",
		"http://127.0.0.1:8001":         "http://127.0.0.1:8001",
		"https://ada:tok-1@example.com": "", "https://example.com/?key=tok-1": "", "ftp://example.com": "", "": "",
	} {
		access, err := tracker.Named("kimai").Tidy(tracker.Access{Address: typed, Email: "unasked", Token: " tok-1\n"})
		if want != "" && access != (tracker.Access{Address: want, Token: "tok-1"}) ||
			want == "" && (fault.KindOf(err) != fault.Invalid || strings.Contains(err.Error(), "tok-")) {
			t.Errorf("%q: got %q, %v", typed, access.Address, err)
		}
	}
	if _, err := tracker.Named("kimai").Tidy(tracker.Access{Address: "example.com", Token: "a\r\nb"}); err == nil {
		t.Error("a token with a line break is accepted")
	}
}

func TestATokenCannotBePrinted(t *testing.T) {
	access := tracker.Access{Token: trackertest.Token}
	var said bytes.Buffer
	fmt.Fprintf(&said, "%v %+v %#v %s %q", access, access, access, access.Token, access.Token)
	slog.New(slog.NewTextHandler(&said, nil)).Info("", "access", access, "token", access.Token)
	if err := json.NewEncoder(&said).Encode(access); err != nil || strings.Contains(said.String(), "tok-") {
		t.Errorf("%s: %v", &said, err)
	}
}
