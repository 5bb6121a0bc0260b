package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/views/backupview"
)

func (s *Server) backupsShow(c echo.Context) error {
	backups, err := s.app.Backups.List()
	if err != nil {
		return err
	}
	return render(c, backupview.ListPage(backups, s.app.Backups.Trouble(), s.app.Backups.RestoreCommand()))
}

func (s *Server) backupCreate(c echo.Context) error {
	return s.runTask(c, "backup", "Backing up", func(ctx context.Context, _ func(done, total int)) (string, error) {
		return "/settings/backups", s.app.Backups.Now(ctx)
	})
}

func (s *Server) backupDownload(c echo.Context) error {
	file, err := s.app.Backups.Open(c.Param("name"))
	if err != nil {
		return err
	}
	defer file.Close()
	// Only a real connection has a deadline, so there is nothing to do about an error.
	_ = http.NewResponseController(c.Response()).SetWriteDeadline(time.Now().Add(uploadTime))
	download(c, "precedent-"+c.Param("name"))
	c.Response().Header().Set(echo.HeaderContentType, "application/vnd.sqlite3")
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}
