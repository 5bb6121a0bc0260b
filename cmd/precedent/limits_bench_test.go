//go:build linux

package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/internal/briefing"
	"precedent/internal/curation"
	"precedent/internal/document"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/table"
	"precedent/internal/tracker"
	"precedent/internal/tracker/trackertest"
)

// BenchmarkLimits takes a new server to a limit, and reports its CPU time and peak memory. With -v it lists the
// requests. Heavy cases past a limit are here too; the light ones are in web/limits_test.go.
func BenchmarkLimits(b *testing.B) {
	for _, limit := range []struct {
		name  string
		reach func(*strain)
	}{
		{"offer/latin", func(s *strain) { s.longestOffer("etaoinshrdlucmfw") }},
		{"offer/chinese", func(s *strain) { s.longestOffer("的一是不了人我在有他这中大来上国") }},
		{"rates", (*strain).mostRates},
		{"wordings", (*strain).mostWordings},
		{"briefing/text", (*strain).longestBriefings},
		{"briefing/files", (*strain).largestMails},
		{"logo", (*strain).largestLogos},
		{"connection", (*strain).largestReplies},
		{"table/long", func(s *strain) { s.largestTable(table.MaxRows, table.MaxCells/table.MaxRows) }},
		{"table/wide", func(s *strain) { s.largestTable(table.MaxCells/table.MaxColumns, table.MaxColumns) }},
		{"table/several", (*strain).severalTables},
		{"table/refused", (*strain).tablesPastTheLimits},
	} {
		b.Run(limit.name, func(b *testing.B) {
			for b.Loop() {
				s := &strain{firm: newFirm(b), b: b}
				s.upload(http.StatusOK, "/settings", "logo", nil, firmSettings("0")...)
				limit.reach(s)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(s.cpuSeconds(), "cpu-s")
				b.ReportMetric(s.costliest, "costliest-request-cpu-s")
				b.ReportMetric(s.highestMB(), "peak-MB")
				if s.highestMB() > 2000 {
					b.Errorf("it took %.0f MB", s.highestMB())
				}
				s.stop(b)
			}
		})
	}
}

// strain is a server under a benchmark of its limits.
type strain struct {
	*firm
	b         *testing.B
	costliest float64 // CPU seconds of one request, or of several at once
}

func (s *strain) proc(file string) string {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.Process.Pid, file))
	noError(s.b, err)
	return string(content)
}

func (s *strain) cpuSeconds() float64 {
	var user, system float64
	_, afterName, _ := strings.Cut(s.proc("stat"), ") ")
	_, err := fmt.Sscan(strings.Join(strings.Fields(afterName)[11:13], " "), &user, &system)
	noError(s.b, err)
	return (user + system) / 100
}

// highestMB reads VmHWM, since the peak that wait4 gives starts from the benchmark's own.
func (s *strain) highestMB() (kibibytes float64) {
	_, line, _ := strings.Cut(s.proc("status"), "VmHWM:")
	_, err := fmt.Sscan(line, &kibibytes)
	noError(s.b, err)
	return kibibytes * 1024 / 1e6
}

var alertText = regexp.MustCompile(`(?s)role="alert".{0,300}`)

// atOnce makes a request so many times at once, follows any task to its end, and expects a status.
func (s *strain) atOnce(times, status int, method, path, kind string, body []byte) answer {
	began, before := time.Now(), s.cpuSeconds()
	answers := make([]answer, times)
	var clients sync.WaitGroup
	for i := range answers {
		clients.Go(func() {
			got, err := s.fetch(method, path, kind, body)
			for err == nil && strings.Contains(got.body, `id="task-cancel"`) {
				time.Sleep(time.Second)
				got, err = s.fetch(http.MethodGet, got.path, "", nil)
			}
			if answers[i] = got; err != nil || got.status != status {
				s.b.Errorf("%s %s: %d, %v: %.200s %s", method, path, got.status, err, got.body, alertText.FindString(got.body))
			}
		})
	}
	clients.Wait()
	cost := s.cpuSeconds() - before
	if s.costliest = max(s.costliest, cost); testing.Verbose() {
		s.b.Logf("%d × %s %.50s: %.1f s, %.2f s of CPU, %d KB back, peak %.0f MB",
			times, method, path, time.Since(began).Seconds(), cost, len(answers[0].body)/1000, s.highestMB())
	}
	return answers[0]
}

func (s *strain) fetch(method, path, kind string, body []byte) (answer, error) {
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Content-Type", kind)
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := s.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Request.URL.Path, string(content)}, err
}

func (s *strain) open(path string) answer {
	return s.atOnce(1, http.StatusOK, http.MethodGet, path, "", nil)
}

// submit posts names and values in turn.
func (s *strain) submit(path string, pairs ...string) answer {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return s.atOnce(1, http.StatusOK, http.MethodPost, path, "application/x-www-form-urlencoded", []byte(form.Encode()))
}

func (s *strain) upload(status int, path, field string, file []byte, pairs ...string) answer {
	kind, body := s.withFile(field, file, pairs...)
	return s.atOnce(1, status, http.MethodPost, path, kind, body)
}

func (s *strain) withFile(field string, file []byte, pairs ...string) (kind string, _ []byte) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(pairs); i += 2 {
		noError(s.b, form.WriteField(pairs[i], pairs[i+1]))
	}
	if file != nil {
		part, err := form.CreateFormFile(field, "file")
		noError(s.b, err)
		_, err = part.Write(file)
		noError(s.b, err)
	}
	noError(s.b, form.Close())
	return form.FormDataContentType(), body.Bytes()
}

// hidden returns the value of a page's first field of a name.
func (s *strain) hidden(page answer, name string) string {
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(page.body)
	if found == nil {
		s.b.Fatalf("%s has no field %s", page.path, name)
	}
	return found[1]
}

func firmSettings(version string) []string {
	return []string{"version", version, "name", "Müller & Co", "colour", "#0d6b62", "currency", "EUR", "vat", "19",
		"language", "en", "valid-days", "30"}
}

// filler returns so many characters of invented words.
func filler(alphabet string, seed, length int) string {
	letters, random := []rune(alphabet), rand.New(rand.NewPCG(uint64(seed), 1))
	text := make([]rune, length)
	for i := range text {
		if text[i] = letters[random.IntN(len(letters))]; i > 0 && i < length-1 && text[i-1] != ' ' && random.IntN(6) == 0 {
			text[i] = ' '
		}
	}
	return string(text)
}

// longestOffer takes 500 jobs with every text at its limit from the first line to the closed project and back.
func (s *strain) longestOffer(alphabet string) {
	s.submit("/settings/rates", "standard-price", "150")
	name := func(seed int) string { return filler(alphabet, seed, offer.MaxName) }
	path := s.submit("/offers", "title", name(-1), "customer", name(-2), "contact", name(-3),
		"briefing", filler(alphabet, -4, offer.MaxBriefing)).path
	var pasted strings.Builder
	for job := range offer.MaxJobs {
		fmt.Fprintf(&pasted, "%s\t%s\t8\n", name(job), name(1000+job%20))
	}
	s.submit(path+"/jobs", "pasted", pasted.String())
	for i, field := range []string{"text", "note"} {
		for _, first := range []int{0, offer.MaxJobs / 2} {
			pairs := []string{"field", field}
			for job := first; job < first+offer.MaxJobs/2; job++ {
				text := filler(alphabet, 2000+2*job+i, offer.MaxText)
				pairs = append(pairs, "job", strconv.Itoa(job+1), "was", "", "value", text)
			}
			s.submit(path+"/field/column", pairs...)
		}
	}
	s.submit(path+"/field", "job", "1", "field", "planned", "value", "9")
	for _, tab := range []string{"", "/price", "/price?fit=1", "/review", "/changes", "/send", "/preview/xlsx"} {
		s.open(path + tab)
	}
	s.atOnce(3, http.StatusOK, http.MethodGet, path+"/preview/pdf", "", nil)
	s.submit(path+"/send", "step", "send")
	made := s.submit(path + "/send/links")
	if link := regexp.MustCompile(offer.CustomerPath + `\?key=[\w-]+`).FindString(made.body); link == "" {
		s.b.Error("no link was made")
	} else {
		s.atOnce(50, http.StatusOK, http.MethodGet, link, "", nil)
		s.open(strings.Replace(link, "?", "/pdf?", 1))
	}
	s.submit(path+"/send", "step", "revise")
	s.submit(path+"/field", "job", "1", "field", "planned", "value", "10", "was", "9")
	s.submit(path+"/send", "step", "send")
	s.open(path + "/revisions")
	s.submit(path+"/send", "step", "won")
	s.submit(path+"/actuals/field", "job", "1", "field", "actual", "value", "12")
	s.submit(path + "/actuals/close")
	s.submit(path + "/actuals/reopen")
	s.open("/")
	s.open("/api" + path)
}

func (s *strain) mostRates() {
	var pairs []string
	for i := range price.MaxRates {
		name := func(n int) string { return filler("оеаинтсрвлкмдпуя", 3*i+n, offer.MaxName) }
		pairs = append(pairs, "type-type", name(0), "type-price", "150", "type-cost", "90",
			"customer-name", name(1), "customer-type", name(2), "customer-price", "140")
	}
	s.submit("/settings/rates", pairs...)
	path := s.submit("/offers", "title", "Shop", "customer", "Alpenvelo").path
	s.submit(path+"/jobs", "pasted", "Layout\t8")
	s.open(path + "/price")
}

func (s *strain) mostWordings() {
	wording := func(n int) string { return filler("etaoinshrdlucmfw", n, curation.MaxText) }
	key := s.hidden(s.submit("/catalogue", "title", wording(1)), "key")
	for n := 2; n <= curation.MaxWordings; n++ {
		// Without the redirect to the service's page, which is drawn once at the end.
		form := url.Values{"key": {key}, "wording": {wording(n)}}
		if got, _ := s.exchange(http.MethodPost, "/catalogue/wordings", form.Encode(), http.Header{"Hx-Request": {"true"}}); got.status != http.StatusNoContent {
			s.b.Fatalf("wording %d: %d %s", n, got.status, got.body)
		}
	}
	s.open("/catalogue/service?key=" + url.QueryEscape(key))
	s.atOnce(1, http.StatusRequestEntityTooLarge, http.MethodPost, "/catalogue/wordings",
		"application/x-www-form-urlencoded", []byte(url.Values{"key": {key}, "wording": {"One more"}}.Encode()))
}

func (s *strain) longestBriefings() {
	for _, unit := range []string{
		"We need a logo and a shop with 20 pages. ", "we need a logo and a shop and ", "logo, ", "- logo\n", "a\n", "> ",
		"1 ", "x", "From: a@b.example\n\n",
	} {
		text := strings.Repeat(unit, offer.MaxBriefing/len(unit))
		s.atOnce(1, http.StatusOK, http.MethodPost, "/api/draft", "text/plain", []byte("Hi "+text[3:]))
		s.submit("/offers", "title", "Shop", "briefing", text, "draft", "on")
	}
}

// largestMails sends eight files of 32 MB at once, of each kind.
func (s *strain) largestMails() {
	const mixed = "Subject: Shop\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n" +
		"Content-Type: text/plain\r\n\r\nWe need a shop.\r\n"
	const attachment = "--b\r\nContent-Type: application/pdf\r\nContent-Disposition: attachment; filename=a.pdf\r\n" +
		"Content-Transfer-Encoding: base64\r\n\r\n"
	for _, mail := range []struct {
		status             int
		start, unit, close string
	}{
		{http.StatusOK, mixed + attachment, base64.StdEncoding.EncodeToString(make([]byte, 57)) + "\r\n", "--b--\r\n"},
		{http.StatusRequestEntityTooLarge, "Subject: Shop\r\n\r\n", "We need a shop.\r\n", ""},
		{http.StatusRequestEntityTooLarge, "Content-Type: text/html\r\n\r\n", "<p>We need a <b>shop</b>.</p>\r\n", ""},
	} {
		units := (briefing.MaxFileSize - len(mail.start+mail.close)) / len(mail.unit)
		s.atOnce(8, mail.status, http.MethodPost, "/offers/new/briefing", "message/rfc822",
			[]byte(mail.start+strings.Repeat(mail.unit, units)+mail.close))
	}
}

func (s *strain) largestLogos() {
	for _, picture := range []image.Image{
		image.NewNRGBA64(image.Rect(0, 0, 5000, document.MaxLogoPixels/5000)),
		image.NewNRGBA64(image.Rect(0, 0, document.MaxLogoPixels/document.MaxLogoSide, document.MaxLogoSide)),
	} {
		var file bytes.Buffer
		noError(s.b, png.Encode(&file, picture))
		s.upload(http.StatusOK, "/settings", "logo", file.Bytes(), firmSettings(s.hidden(s.open("/settings"), "version"))...)
	}
}

// largestReplies has a tracker send as many time entries as fit into one reply, and then one byte more.
func (s *strain) largestReplies() {
	var entries bytes.Buffer
	for id := 1; entries.Len() < int(tracker.DefaultLimits.ReplySize)-200; id++ {
		fmt.Fprintf(&entries, `,{"id":%d,"begin":"2026-02-02T00:30:00+0100","duration":900,"user":1,"project":1,"activity":11}`, id)
	}
	for past, want := range []string{"Confirm the first load", "larger than 32 MiB"} {
		fake := trackertest.New(s.b, "kimai", trackertest.Agency())
		fake.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, "/timesheets") {
				return false
			}
			w.Header().Set("X-Total-Pages", "1")
			padding := strings.Repeat(" ", int(tracker.DefaultLimits.ReplySize)-entries.Len()-1+past)
			fmt.Fprintf(w, "[%s]%s", entries.Bytes()[1:], padding)
			return true
		}
		got := s.submit("/settings/connections", "tool", "kimai", "address", fake.URL, "token", trackertest.Token)
		if !strings.Contains(got.body, want) {
			s.b.Errorf("%s lacks %q", got.path, want)
		}
	}
}

// projectTable has an effort, a size, and then figures and categories in turn, in nearly 16 bytes a cell.
func projectTable(rows, columns int) []byte {
	random, file := rand.New(rand.NewPCG(1, 1)), []byte("effort,size")
	for column := 2; column < columns; column++ {
		file = fmt.Appendf(file, ",c%d", column)
	}
	for range rows {
		size := 10 + 1000*random.Float64()
		file = fmt.Appendf(file, "\n%.1f,%.1f", size*(2+6*random.Float64()), size)
		for column := 2; column < columns; column++ {
			if column%2 == 0 {
				file = fmt.Appendf(file, ",%.12f", 100*random.Float64())
			} else {
				file = fmt.Appendf(file, ",kind of thing %c", 'a'+random.IntN(8))
			}
		}
	}
	return file
}

func (s *strain) largestTable(rows, columns int) {
	path := s.upload(http.StatusOK, "/tables", "file", projectTable(rows, columns)).path
	s.open(path + "/check")
	s.open(path + "/estimate")
	query := "@attribute size 100..400\n"
	for column := 3; column < columns; column += 2 {
		query += fmt.Sprintf("@attribute ?c%d\n", column)
	}
	s.submit(path+"/plan/query", "query", query, "version", s.hidden(s.open(path+"/plan"), "version"))
}

// severalTables uploads and opens eight of the largest tables at once.
func (s *strain) severalTables() {
	kind, body := s.withFile("file", projectTable(table.MaxRows, table.MaxCells/table.MaxRows))
	s.atOnce(8, http.StatusOK, http.MethodPost, "/tables", kind, body)
}

// tablesPastTheLimits are files of 32 MB with as many rows, or as many cells, as fit.
func (s *strain) tablesPastTheLimits() {
	for _, row := range []string{"1,2,3,4,5,6\n", strings.Repeat("1,", 199) + "1\n"} {
		kind, body := s.withFile("file", []byte(strings.Repeat(row, table.MaxFileSize/len(row))))
		s.atOnce(3, http.StatusRequestEntityTooLarge, http.MethodPost, "/tables", kind, body)
	}
}
