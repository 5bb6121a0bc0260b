//go:build linux || darwin

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"precedent/internal/table/tabletest"
)

func benchFile(b *testing.B, name, content string) string {
	path := filepath.Join(b.TempDir(), name)
	noError(b, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// timeCommand runs a command as a process of its own, on a data folder or, without one, on an empty one.
func timeCommand(b *testing.B, name, dir string, args ...string) {
	b.Run(name, func(b *testing.B) {
		measure(b, 1, func(int) {
			data := dir
			if data == "" {
				data = b.TempDir()
			}
			launch(b, nil, append(args, "--data", data)...).finish(b)
		})
	})
}

// timeCommands times each command that depends on the history.
func (s *stage) timeCommands(b *testing.B) {
	backup, offers := filepath.Join(b.TempDir(), "copy.db"), benchFile(b, "offers.csv", historyFile(b, s.unseen[:100]))
	_, _, err := run(b, "backup", backup, "--data", s.dir)
	noError(b, err)
	timeCommand(b, "import", "", "import", s.exported)
	timeCommand(b, "export", s.dir, "export")
	timeCommand(b, "recommend-100-offers", s.dir, "recommend", "--json", offers)
	timeCommand(b, "recommend-from-file", "", "recommend", "--json", "--history", s.exported, offers)
	timeCommand(b, "backtest", s.dir, "backtest")
	timeCommand(b, "backup", s.dir, "backup", "--replace", backup)
	timeCommand(b, "restore", "", "restore", backup)
	timeCommand(b, "user-list", s.dir, "user", "list")
}

func BenchmarkTableCommands(b *testing.B) {
	const noiseColumns = 5
	fresh := benchFile(b, "new.csv", tabletest.InventedCSV(10, noiseColumns))
	query := benchFile(b, "query.txt", "@attribute size 40..120\n@attribute ?platform site shop app\n@attribute ?team 2..7\n")
	drivers := benchFile(b, "drivers.txt", "@attribute size 15..25\n@attribute ?resl l..h\n@attribute ?pcap l..h\n")
	timeCommand(b, "cocomo", "", "table", "cocomo", drivers)
	for _, rows := range []int{100, 13_000} {
		b.Run(fmt.Sprintf("rows=%d", rows), func(b *testing.B) {
			past := benchFile(b, "past.csv", tabletest.InventedCSV(rows, noiseColumns))
			for _, args := range [][]string{{"check", past}, {"estimate", past, fresh}, {"compare", past}, {"plan", past, query}} {
				timeCommand(b, args[0], "", slices.Concat([]string{"table"}, args, []string{"--effort=effort", "--size=size"})...)
			}
		})
	}
}
