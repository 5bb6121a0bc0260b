package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"precedent/internal/app"
	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/briefing"
	"precedent/internal/curation"
	"precedent/internal/document"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/views/salesview"
	"precedent/views/tableview"
	"precedent/views/ui"
)

// widest returns so many characters that take the most bytes in a request.
func widest(characters int) string { return strings.Repeat("𠮷", characters) }

// widestName is the nth of many names at the limit.
func widestName(n int) string { return fmt.Sprintf("%s%04d", widest(offer.MaxName-4), n) }

func linesOf(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// attempt sends input of a size.
type attempt func(size int) reply

// typing types a text of that size into a field of an offer, or of its first job.
func typing(tab, job, field string, text func(size int) string) func(*site) attempt {
	return func(s *site) attempt {
		d := pricedDraft(s)
		was := s.get(d.url(tab+"?open=1:5")).Find("#field-"+job+"-"+field).AttrOr("data-saved", "")
		return func(size int) reply {
			return d.try(tab+"/field", "job", job, "field", field, "value", text(size), "was", was)
		}
	}
}

func posting(path, kind string, body func(size int) string) func(*site) attempt {
	return func(s *site) attempt { return func(size int) reply { return s.postBody(path, kind, body(size)) } }
}

func (s *site) postFile(path string, form url.Values, field string, file []byte) reply {
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	for name := range form {
		must(s.tb, parts.WriteField(name, form.Get(name)))
	}
	part, err := parts.CreateFormFile(field, "file")
	must(s.tb, err)
	_, err = part.Write(file)
	must(s.tb, err)
	must(s.tb, parts.Close())
	return s.postBody(path, parts.FormDataContentType(), body.String())
}

// givingLogo saves the firm's settings with a logo, and with every text at its limit.
func givingLogo(shape func(size int) (width, height, bytes int)) func(*site) attempt {
	return func(s *site) attempt {
		form := settingsForm(s.get("/settings"), "name", widestName(0), "details", widest(document.MaxDetails))
		for _, language := range document.Languages {
			form.Set("introduction-"+string(language), widest(offer.MaxText))
			form.Set("assumptions-"+string(language), widest(offer.MaxText))
			form.Set("terms-"+string(language), widest(document.MaxTerms))
			form.Set("payment-"+string(language), paymentSteps(document.MaxSteps))
		}
		return func(size int) reply {
			width, height, length := shape(size)
			var file bytes.Buffer
			must(s.tb, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
			return s.postFile("/settings", form, "logo", append(file.Bytes(), make([]byte, max(length-file.Len(), 0))...))
		}
	}
}

func paymentSteps(count int) string {
	return fmt.Sprintf("%d%% first\n", 101-count) + strings.Repeat("1% "+widest(197)+"\n", count-1)
}

func uploadingTable(shape func(size int) (rows, columns int)) func(*site) attempt {
	return func(s *site) attempt {
		return func(size int) reply {
			rows, columns := shape(size)
			return s.postFile("/tables", nil, "file", []byte(linesOf(rows+1, func(row int) string {
				if row == 0 {
					return "effort" + strings.ReplaceAll(linesOf(columns-1, func(i int) string { return fmt.Sprint(",c", i) }), "\n", "")
				}
				return strconv.Itoa(100+row*row%97) + strings.Repeat(",a", columns-1)
			})))
		}
	}
}

// Each input is tried one past its limit and then at it, with all else in it as long as may be. The second try is made
// from the same page as the first, so it would be refused as stale if the first had changed anything.
// BenchmarkLimits in cmd/precedent has the cases that take seconds.
func TestInputWorksAtItsLimitAndIsRefusedPastIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name    string
		limit   int
		refusal string
		prepare func(*site) attempt
	}{
		{"title", offer.MaxName, "500 characters", typing("", "0", "title", widest)},
		{"job text", offer.MaxText, "5,000 characters", typing("", "1", "text", widest)},
		{"note", offer.MaxText, "5,000 characters", typing("", "1", "note", widest)},
		{"briefing", offer.MaxBriefing, "50,000 characters", typing("", "0", "briefing", widest)},
		{"hours", offer.MaxHours, "1,000,000", typing("", "1", "own", strconv.Itoa)},
		{"terms", document.MaxTerms, "20,000 characters", typing("/send", "0", "terms", widest)},
		{"validity", document.MaxValidDays, "730 days", typing("/send", "0", "valid-days", strconv.Itoa)},
		{"payment steps", document.MaxSteps, "24 payment steps", typing("/send", "0", "payment", paymentSteps)},
		{"address", document.MaxAddressLines, "8 lines", typing("/send", "0", "address", func(lines int) string {
			return strings.Repeat("Street\n", lines)
		})},
		{"phases, from a proposal for the longest titles", document.MaxSteps, "24 phases", func(s *site) attempt {
			d := s.draft("Shop")
			for i := range document.MaxSteps {
				d.do("/jobs", "kind", string(offer.Section), "title", widestName(i))
				d.do("/jobs", "title", "Layout", "hours", "9000")
			}
			proposed := s.get(d.url("/send")).Find("#field-0-timeline").AttrOr("data-saved", "")
			return func(phases int) reply {
				typed := proposed + strings.Repeat("\nMore: week 1", phases-document.MaxSteps)
				return d.try("/send/field", "field", "timeline", "value", typed, "was", proposed)
			}
		}},
		{"pasted lines", offer.MaxJobs, "500 jobs", func(s *site) attempt {
			d := s.draft("Shop")
			return func(lines int) reply {
				return d.try("/jobs", "pasted", linesOf(lines, func(i int) string { return widestName(i) + "\t" + widestName(0) + "\t8" }))
			}
		}},
		{"lines", offer.MaxJobs, "500 jobs", func(s *site) attempt {
			d := s.draft("Shop", strings.Repeat("Job\n", offer.MaxJobs-1))
			return func(lines int) reply {
				return d.try("/jobs", "pasted", strings.Repeat("More\n", lines-offer.MaxJobs+1))
			}
		}},
		{"comment", offer.MaxText, "5,000 characters", func(s *site) attempt {
			d := s.draft("Shop")
			return func(size int) reply { return d.try("/review/comment", "text", widest(size)) }
		}},
		{"customer's remark", offer.MaxRemark, "2,000 characters", func(s *site) attempt {
			page := s.get(issued(s).customerLink())
			return func(size int) reply { return s.answer(page, "accept", "remark", widest(size)) }
		}},
		{"addresses of a mail", mail.MaxRecipients, "10 addresses", func(s *site) attempt {
			s.withMail()
			d := readyToIssue(s)
			form := d.mailForm("")
			return func(addresses int) reply {
				form.Set("to", strings.Join(strings.Fields(linesOf(addresses, func(i int) string {
					return fmt.Sprintf("buyer%d@customer.example", i)
				})), ", "))
				return s.post(d.url("/send"), form)
			}
		}},
		{"password", auth.MaxPassword, "256 characters", func(s *site) attempt {
			lead := newSiteWith(s.tb, app.Config{}).member("Ben", auth.Lead)
			return func(size int) reply {
				return lead.post("/account/password", url.Values{"present": {testPassword}, "password": {"plums" + widest(size-5)}})
			}
		}},
		{"form", maxForm, "2.0 MiB", posting("/offers", "application/x-www-form-urlencoded", func(size int) string {
			return "title=Shop" + strings.Repeat("+", size-len("title=Shop"))
		})},
		{"rates", price.MaxRates, "1,000 job types", func(s *site) attempt {
			form := settingsForm(s.get("/settings/rates"))
			return func(rates int) reply {
				for _, column := range []string{"type-type", "type-price", "type-cost", "customer-name", "customer-type", "customer-price"} {
					form[column] = make([]string, rates)
					for i := range rates {
						if form[column][i] = "150"; !strings.HasSuffix(column, "price") && column != "type-cost" {
							form[column][i] = widestName(i)
						}
					}
				}
				return s.post("/settings/rates", form)
			}
		}},
		{"text blocks", sales.MaxBlocks, "100 text blocks", func(s *site) attempt {
			path := salesview.BlocksURL(document.English)
			form := hiddenFields(s.get(path), "main form")
			return func(blocks int) reply {
				form["name"], form["text"] = nil, nil
				for i := range blocks {
					form.Add("name", widestName(i))
					form.Add("text", widest(offer.MaxText))
				}
				return s.post(path, form)
			}
		}},
		{"logo bytes", document.MaxLogoBytes, "10 MiB", givingLogo(func(size int) (int, int, int) { return 90, 30, size })},
		{"logo side", document.MaxLogoSide, "20,000 on a side", givingLogo(func(size int) (int, int, int) { return 1, size, 0 })},
		{"wording", curation.MaxText, "500 characters", func(s *site) attempt {
			return func(size int) reply { return s.post(ui.CatalogueURL, url.Values{"title": {widest(size)}}) }
		}},
		{"briefing file", briefing.MaxFileSize, "32 MiB", posting("/offers/new/briefing", "text/plain", func(size int) string {
			return "Shop" + strings.Repeat(" ", size-len("Shop"))
		})},
		{"tags of a mail", 100_000, "100,000 tags", posting("/api/draft", "message/rfc822", func(tags int) string {
			return "Content-Type: text/html\r\n\r\nWe need a shop." + strings.Repeat("<wbr>", tags)
		})},
		{"API jobs", offer.MaxJobs, "500 jobs", posting("/api/recommend", "application/json", func(count int) string {
			jobs := make([]map[string]string, count)
			for i := range jobs {
				jobs[i] = map[string]string{"job": widestName(i), "job_type": widestName(0)}
			}
			body, _ := json.Marshal(map[string]any{"jobs": jobs}) // strings always encode
			return strings.ReplaceAll(string(body), widest(1), `\ud842\udfb7`)
		})},
		{"table rows", table.MaxRows, "50000 rows", uploadingTable(func(size int) (int, int) { return size, 2 })},
		{"table columns", table.MaxColumns, "200 columns", uploadingTable(func(size int) (int, int) { return 20, size })},
		{"query", analysis.MaxQueryBytes, "1 MB", func(s *site) attempt {
			path := tableview.URL(s.inventedTable(20), "/plan")
			form := hiddenFields(s.get(path), ".plan-form")
			return func(size int) reply {
				const query = "@attribute ?complexity\n#"
				form.Set("query", query+strings.Repeat("?", size-len(query)))
				return s.post(path+"/query", form)
			}
		}},
		{"ticked values", maxListValues, "300,000 values", func(s *site) attempt {
			path := tableview.URL(s.inventedTable(20), "/plan")
			return func(values int) reply { return s.post(path, url.Values{"is:platform": make([]string, values)}) }
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			try := c.prepare(newSite(t))
			past := try(c.limit + 1)
			refused := past.Status == http.StatusRequestEntityTooLarge || past.Status == http.StatusUnprocessableEntity
			if !refused || !strings.Contains(past.Body, c.refusal) {
				t.Errorf("past the limit: %d %.300s", past.Status, past.Text("[role=alert], body:not(:has([role=alert]))"))
			}
			if at := try(c.limit); at.Status >= http.StatusMultipleChoices {
				t.Errorf("at the limit: %d %.300s", at.Status, at.Text("[role=alert], body:not(:has([role=alert]))"))
			}
		})
	}
}

func TestAProjectWithTheMostUnplannedJobsOutlivesAnAddendum(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.draft("Shop", "Layout\tOther\t20")
	d.winFor("Tal")
	change := d.addendum("Vouchers")
	change.do("/jobs", "pasted", "Gift cards\tOther\t8")
	change.ordered()
	tickets := []string{"Tal,SHOP,Gift cards,5"}
	for i := range offer.MaxJobs {
		tickets = append(tickets, fmt.Sprintf("Tal,SHOP,Ticket %d,1", i))
	}
	s.books(entries(2, tickets...))
	d.take("SHOP", "others", strconv.Itoa(int(offer.Unplanned)))
	d.wantsRefused(d.try("/actuals/unplanned", "title", "One more", "hours", "1"), "500 unplanned jobs")

	change.step("reopen")
	change.step("lost")
	d.do("/actuals/close")
	d.do("/actuals/reopen")
	if o := d.stored(); len(o.Outcome.Unplanned) != offer.MaxJobs+1 || o.ActualTotal().Value != 505 {
		t.Errorf("it has %d unplanned jobs and %v hours", len(o.Outcome.Unplanned), o.ActualTotal())
	}
}
