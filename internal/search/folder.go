package search

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
)

// Bleve maps its files into memory unchecked, so a damaged one can crash the process or hide
// projects. Closing an index therefore seals its folder with a checksum, and only a folder whose
// seal holds is opened again.
const (
	sealFile = "seal"
	format   = 2 // of documents and terms; another one breaks the seal
)

// openFolder opens the index in a folder, or replaces whatever is there with an empty one.
func openFolder(folder string) (bleve.Index, error) {
	if breakSeal(folder) {
		if opened, err := bleve.Open(folder); err == nil {
			return opened, nil
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	return bleve.NewUsing(folder, bleve.NewIndexMapping(), scorch.Name, scorch.Name, nil)
}

func seal(folder string) error {
	sum, err := checksum(folder)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, sealFile), []byte(sum), 0o600)
}

// breakSeal removes a folder's seal, and reports whether it held.
func breakSeal(folder string) bool {
	path := filepath.Join(folder, sealFile)
	sealed, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil {
		return false
	}
	sum, err := checksum(folder)
	return err == nil && sum == string(sealed)
}

func checksum(folder string) (string, error) {
	hash, files := crc32.NewIEEE(), os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		_, _ = io.WriteString(hash, name) // a hash never fails to write
		_, err = io.Copy(hash, file)
		return errors.Join(err, file.Close())
	})
	return fmt.Sprintf("%d %08x\n", format, hash.Sum32()), err
}
