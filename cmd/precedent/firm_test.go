//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

const adminPassword = "plum kettle orbit lantern"

// firm is a data folder, its server and its admin, who stays signed in across restarts.
type firm struct {
	*process
	dir, url        string
	setUpKey, token string
	client          *http.Client
}

func serveArgs(dir string) []string { return []string{"serve", "--addr", "127.0.0.1:0", "--data", dir} }

func newFirm(t testing.TB) *firm {
	t.Helper()
	jar, err := cookiejar.New(nil)
	noError(t, err)
	f := &firm{dir: t.TempDir(), client: &http.Client{Jar: jar, Timeout: 5 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 100}}}
	f.start(t)
	_, f.setUpKey, _ = strings.Cut(f.address(t), "key=")
	_, err = f.send(http.MethodGet, "/set-up?key="+f.setUpKey, "")
	noError(t, err)
	_, err = f.post("/set-up", url.Values{"key": {f.setUpKey}, "name": {"Ada"}, "email": {"ada@firm.example"}, "password": {adminPassword}})
	noError(t, err)
	page, err := f.post("/account/tokens", url.Values{"name": {"Test"}, "role": {"lead"}, "days": {"1"}})
	noError(t, err)
	f.token = regexp.MustCompile(`Bearer (\w+)`).FindStringSubmatch(page.body)[1]
	return f
}

func (f *firm) start(t testing.TB, env ...string) {
	t.Helper()
	f.process = launch(t, env, serveArgs(f.dir)...)
	f.url = f.address(t)
}

// answer is a reply, after any redirects.
type answer struct {
	status     int
	path, body string
}

// send returns an error unless the server has acknowledged the request.
func (f *firm) send(method, path, body string) (answer, error) {
	return f.exchange(method, path, body, nil)
}

// exchange is send with further headers.
func (f *firm) exchange(method, path, body string, header http.Header) (answer, error) {
	request, err := http.NewRequest(method, f.url+path, strings.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+f.token)
	maps.Copy(request.Header, header)
	response, err := f.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	got := answer{response.StatusCode, response.Request.URL.Path, string(content)}
	if err == nil && (got.status != http.StatusOK || got.path == "/sign-in") {
		err = fmt.Errorf("%s %s: %d at %s: %.2000s", method, path, got.status, got.path, got.body)
	}
	return got, err
}

func (f *firm) post(path string, form url.Values) (answer, error) {
	return f.send(http.MethodPost, path, form.Encode())
}

// batchJobs is the number of jobs in each project of a batch.
const batchJobs = 4

// batchOfProjects returns a file in the history format whose projects' keys begin with name and a hyphen.
func batchOfProjects(name string, projects int) string {
	var file strings.Builder
	file.WriteString("project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours\n")
	for project := range projects {
		for job := range batchJobs {
			fmt.Fprintf(&file, "%s-%d,Shop %[2]d,Customer %d,,Ben,2024-01-08,2024-02-05,Job %d,Type %[4]d,8,%d\n",
				name, project, project%9, job, 6+(project+job)%7)
		}
	}
	return file.String()
}

// storedJobs counts the history's jobs by their batch.
func storedJobs(t *testing.T, dir string) map[string]int {
	t.Helper()
	exported, _, err := run(t, "export", "--data", dir)
	noError(t, err)
	jobs := map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(exported), "\n")[1:] {
		name, _, _ := strings.Cut(line, "-")
		jobs[name]++
	}
	return jobs
}
