package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// showProgress draws a bar on standard error: often on a terminal, and seldom in a log.
// Work that ends quickly shows none. Call finish when the work has ended.
func showProgress(cmd *cobra.Command, title string) (progress func(done, total int), finish func()) {
	const steps = 1000
	pause := 2 * time.Second
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		pause = 100 * time.Millisecond
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetDescription(title), progressbar.OptionThrottle(pause), progressbar.OptionClearOnFinish())
	start := time.Now()
	// A bar that cannot be drawn is no reason to stop the work.
	progress = func(done, total int) {
		if total > 0 && time.Since(start) > pause {
			_ = bar.Set(min(done*steps/total, steps-1))
		}
	}
	return progress, func() {
		if time.Since(start) > pause {
			_ = bar.Clear()
		}
	}
}
