package web

import (
	"context"
	"crypto/rand"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/sources"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/task"
	"precedent/views/offerview"
	"precedent/views/sourceview"
)

func (s *Server) withUpload(handler func(echo.Context, *sources.Upload) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		upload, err := s.app.Sources.Upload(ctx(c), c.Param("upload"))
		if err != nil {
			return err
		}
		return handler(c, upload)
	}
}

func (s *Server) importReceive(c echo.Context) error {
	reading, err := s.receiveUpload(c, 0)
	if err != nil {
		return s.showImports(c, err)
	}
	return followTask(c, reading)
}

// receiveUpload starts the task that leads to the preview of a request's files, which may be for a won offer.
func (s *Server) receiveUpload(c echo.Context, forOffer offer.ID) (reading task.State, err error) {
	leave, err := s.app.Sources.Admit(ctx(c), c.Request().ContentLength)
	if err != nil {
		return reading, err
	}
	defer func() {
		if reading.ID == "" { // or else the task does
			leave()
		}
	}()
	files, err := importFiles(c)
	if err != nil {
		return reading, err
	}
	return s.app.Tasks.Start(ctx(c), "read "+rand.Text(), "Reading the files",
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			defer leave()
			upload, err := s.app.Sources.Receive(ctx, files, forOffer, progress)
			if err != nil {
				return "", err
			}
			return sourceview.UploadURL(upload, ""), nil
		})
}

func (s *Server) importPreview(c echo.Context, upload *sources.Upload) error {
	return render(c, sourceview.PreviewPage(upload))
}

// importDecide gives a sheet's group the mapping in its form, or does what one of the sheet's buttons says.
func (s *Server) importDecide(c echo.Context, upload *sources.Upload) error {
	file, err := pathID[int](c, "file")
	if err != nil {
		return err
	}
	switch {
	case c.FormValue("remove") == "":
		upload, err = s.importMap(c, upload, sources.Place{File: file, Sheet: formID[int](c, "position")})
	case len(upload.Files) == 1:
		return s.importDiscard(c, upload)
	default:
		upload, err = s.app.Sources.LeaveOut(ctx(c), upload, file)
	}
	if err != nil {
		return err
	}
	return showDecided(c, upload)
}

func (s *Server) importMap(c echo.Context, upload *sources.Upload, place sources.Place) (*sources.Upload, error) {
	sheet, err := upload.Sheet(place)
	switch {
	case err != nil:
		return nil, err
	case c.FormValue("apart") != "":
		return s.app.Sources.SetApart(upload, sheet), nil
	case c.FormValue("all-offers") != "":
		return s.app.Sources.DeclareOffers(ctx(c), upload)
	case c.FormValue("like") != "":
		return s.app.Sources.ApplyToLike(ctx(c), upload, sheet)
	}
	for _, option := range []string{importer.ReadOption, importer.ProjectNameOption} {
		if form := c.Request().PostForm; form.Has(option) {
			return s.app.Sources.DecideOwn(ctx(c), upload, sheet, option, form.Get(option))
		}
	}
	options, err := importOptions(c.Request().PostForm)
	if err != nil {
		return nil, err
	}
	return s.app.Sources.Decide(ctx(c), upload, sheet, options)
}

func (s *Server) importAnswer(c echo.Context, upload *sources.Upload) error {
	upload, err := s.app.Sources.Answer(ctx(c), upload, formID[int](c, "file"), c.FormValue("option"),
		c.FormValue("value"))
	if err != nil {
		return err
	}
	return showDecided(c, upload)
}

func showDecided(c echo.Context, upload *sources.Upload) error {
	if wantsFragment(c) {
		return render(c, sourceview.Preview(upload))
	}
	return redirect(c, sourceview.UploadURL(upload, ""))
}

func (s *Server) importConfirm(c echo.Context, upload *sources.Upload) error {
	finish, remember := c.Request().PostForm["finished"], c.FormValue("remember") != ""
	return s.runTask(c, importTask+upload.ID, "Importing",
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			result, err := s.app.Sources.Confirm(ctx, upload, finish, remember, progress)
			switch {
			case err != nil:
				return "", err
			case upload.For != 0:
				return offerview.BookingsURL(upload.For, result.Named), nil
			case result.Repeated:
				return sourceview.Repeated.URL(), nil
			}
			return sourceview.Stored.URL(), nil
		})
}

func (s *Server) importDiscard(c echo.Context, upload *sources.Upload) error {
	s.app.Sources.Discard(upload)
	if upload.For != 0 {
		return redirect(c, offerview.BookingsURL(upload.For, nil))
	}
	return redirect(c, "/imports")
}
