package web

import (
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/document"
	"precedent/internal/offer"
	"precedent/views/salesview"
	"precedent/views/ui"
)

var documentTypes = map[document.Format]string{
	document.PDF:  "application/pdf",
	document.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

func (s *Server) revisionPreview(c echo.Context, o *offer.Offer) error {
	return sendDocument(c, "inline", func(format document.Format) (sales.Download, error) {
		return s.app.Sales.Preview(ctx(c), o, format)
	})
}

func (s *Server) revisionDownload(c echo.Context, o *offer.Offer) error {
	number, err := pathID[int](c, "number")
	if err != nil {
		return err
	}
	return sendDocument(c, "attachment", func(format document.Format) (sales.Download, error) {
		return s.app.Sales.RevisionFile(ctx(c), o.ID, number, format)
	})
}

// sendDocument answers with a file in the format that the address names.
func sendDocument(c echo.Context, disposition string, get func(document.Format) (sales.Download, error)) error {
	format := document.Format(c.Param("format"))
	contentType, known := documentTypes[format]
	if !known {
		return echo.ErrNotFound
	}
	file, err := get(format)
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType(disposition,
		map[string]string{"filename": file.Name}))
	header.Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, contentType, file.Content)
}

// revisionsCompare compares two revisions by their numbers, where 0 is the draft.
func (s *Server) revisionsCompare(c echo.Context, o *offer.Offer) error {
	if c.QueryParam("from") == "" {
		return redirect(c, ui.OfferURL(o.ID, "/send"))
	}
	sending, err := s.app.Sales.Sending(ctx(c), o)
	if err != nil {
		return err
	}
	before, err := sending.Version(formID[int](c, "from"))
	if err != nil {
		return err
	}
	after, err := sending.Version(formID[int](c, "to"))
	if err != nil {
		return err
	}
	return render(c, salesview.RevisionsPage(sending, document.Compare(before, after)))
}
