package web

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/accounts"
)

// clientExtractor believes X-Forwarded-For from the named proxies alone.
// Echo's default would believe any private address.
func clientExtractor(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		mask := net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen())
		trust = append(trust, echo.TrustIPRange(&net.IPNet{IP: proxy.Masked().Addr().AsSlice(), Mask: mask}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

func clientAddress(c echo.Context) netip.Addr {
	address, _ := netip.ParseAddr(c.RealIP()) // all that cannot be read count as one client
	return address
}

func clientOf(c echo.Context) accounts.Client {
	return accounts.Client{Address: clientAddress(c), Browser: browserName(c.Request().UserAgent())}
}

// browserName says just enough for people to tell their sign-ins apart.
// Browsers also claim to be those that they descend from, so the order matters.
func browserName(agent string) string {
	first := func(otherwise string, signsAndNames ...string) string {
		for i := 0; i < len(signsAndNames); i += 2 {
			if strings.Contains(agent, signsAndNames[i]) {
				return signsAndNames[i+1]
			}
		}
		return otherwise
	}
	return first("A browser", "Edg", "Edge", "Firefox", "Firefox", "Chrome", "Chrome", "Safari", "Safari") +
		first("", "Android", " on Android", "iPhone", " on iPhone", "Windows", " on Windows", "Mac", " on macOS",
			"Linux", " on Linux")
}

// origin returns where people reach the server. Whoever claims HTTPS only makes their own cookie stricter.
func (s *Server) origin(c echo.Context) string {
	switch {
	case s.options.Origin != "":
		return s.options.Origin
	case c.Scheme() == "https":
		return "https://" + c.Request().Host
	default:
		return "http://" + c.Request().Host
	}
}

// linkOrigin is origin for a link that others will follow. The request has no say in it: without Options.Origin,
// it is the server's own end of the connection.
func (s *Server) linkOrigin(c echo.Context) string {
	return cmp.Or(s.options.Origin, fmt.Sprint("http://", ctx(c).Value(http.LocalAddrContextKey)))
}
