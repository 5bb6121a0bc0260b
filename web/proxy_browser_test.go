package web

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
)

// behindTLS returns the site as it is reached through a proxy on loopback that speaks TLS and HTTP/2.
// A named proxy is one that the server was told of; it sends its own Host header, as nginx does by default.
func (s *site) behindTLS(named bool) *site {
	proxy := httptest.NewUnstartedServer(nil)
	var options Options
	if named {
		options.Origin = "https://" + proxy.Listener.Addr().String()
		options.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	}
	backend := httptest.NewServer(New(s.app, options))
	s.tb.Cleanup(backend.Close)
	target, err := url.Parse(backend.URL)
	must(s.tb, err)
	proxy.Config.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.SetXForwarded()
		if !named {
			r.Out.Host = r.In.Host
		}
	}}
	proxy.EnableHTTP2 = true
	proxy.StartTLS()
	s.tb.Cleanup(proxy.Close)
	proxied := *s
	proxied.http = proxy
	return &proxied
}

func TestWorkingInTheBrowserBehindATLSProxy(t *testing.T) {
	t.Parallel()
	for name, named := range map[string]bool{"with --url and --proxy": true, "without flags": false} {
		t.Run(name, func(t *testing.T) {
			site := newTeamSite(t).behindTLS(named)
			b := site.newBrowser()
			// No authority has signed the certificate of the test's own proxy.
			_, err := chromedp.Call(b.ctx, security.SetIgnoreCertificateErrors,
				security.SetIgnoreCertificateErrorsParams{Ignore: true})
			must(t, err)

			b.setUp("Ida Admin")
			jar, err := chromedp.Call(b.ctx, network.GetCookies, network.GetCookiesParams{})
			must(t, err)
			if len(jar.Cookies) != 1 || jar.Cookies[0].Name != "__Host-precedent" || !jar.Cookies[0].Secure {
				t.Errorf("the browser keeps the cookies %+v", jar.Cookies)
			}
			b.open("/offers/new")
			b.fill("[name=title]", "Shop")
			b.press("Start an empty offer")
			b.fill("#add-title", "Logo\r")
			b.fill("#field-1-own", "1:30\r")
			b.saved()
			if jobs := (drafting{site, 1}).stored().Jobs; len(jobs) != 1 || jobs[0].Own.Value != 1.5 {
				t.Errorf("the offer has %+v", jobs)
			}
			b.open("/imports")
			b.upload("#import-drop input", importFixture(t, "toggl.csv", timeEntries))
			b.waitFor("main", "Web shop")

			link := b.invite("Zoë Lead") // without the proxy's address, if it began with that
			if !strings.HasPrefix(link, "/join?key=") {
				t.Fatalf("the invitation leads to %s", link)
			}
			b.press("Ida Admin")
			b.press("Sign out")
			b.waitFor("h1", "Sign in")
			b.open("/offers/1")
			b.waitFor("h1", "Sign in")
			b.join(link)
			if origin := evaluate[string](b, "location.origin"); origin != site.http.URL {
				t.Errorf("the browser ended at %s", origin)
			}
		})
	}
}
