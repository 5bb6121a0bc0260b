package web

import (
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/sheet"
)

// The limits on one upload of history.
const (
	maxImportUpload = sheet.MaxFileSize
	maxImportFiles  = 100
)

// importFiles reads the files of a multipart form, and gives each the options in its other fields.
// It writes no temporary file, since an upload holds what is never stored.
func importFiles(c echo.Context) ([]importer.File, error) {
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return nil, badBody(err)
	}
	var files []importer.File
	fields, fieldRoom := url.Values{}, int64(maxForm)
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, badBody(err)
		}
		if part.FileName() == "" {
			value, err := io.ReadAll(http.MaxBytesReader(nil, part, fieldRoom))
			if err != nil {
				return nil, badBody(err)
			}
			fieldRoom -= int64(len(value))
			fields.Add(part.FormName(), string(value))
			continue
		}
		if len(files) == maxImportFiles {
			return nil, fault.New(fault.TooLarge, "Upload at most %d files at a time.", maxImportFiles)
		}
		content, err := sheet.ReadContent(part)
		if err != nil {
			return nil, badBody(err)
		}
		files = append(files, importer.File{Name: part.FileName(), Content: content})
	}
	if len(files) == 0 {
		return nil, fault.New(fault.Invalid, "Choose a file first.")
	}
	options, err := importOptions(fields)
	for i := range files {
		files[i].Options = options
	}
	return files, err
}

// importOptions reads the fields that are named like the flags of precedent import.
func importOptions(fields url.Values) (options importer.Options, err error) {
	for _, option := range importer.OptionNames {
		for _, value := range fields[option] {
			if err := options.Set(option, value); err != nil {
				return options, err
			}
		}
	}
	return options, nil
}
