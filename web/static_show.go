package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/static"
)

func staticShow(c echo.Context) error {
	asset, ok := static.Assets()[c.Param("name")]
	if !ok {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	if asset.Gzipped != nil && strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip") {
		header.Set(echo.HeaderContentEncoding, "gzip")
		return c.Blob(http.StatusOK, asset.Type, asset.Gzipped())
	}
	return c.Blob(http.StatusOK, asset.Type, asset.Content)
}
