package app

import (
	"context"
	"strconv"
	"testing"
)

func TestRecentSharesResultsButNotFailures(t *testing.T) {
	var cache recent[int]
	started, release, failed := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		_, err := cache.get(t.Context(), "key", func() (int, error) {
			close(started)
			<-release
			return 0, context.Canceled
		})
		failed <- err
	}()
	<-started
	close(release)
	if got, err := cache.get(t.Context(), "key", func() (int, error) { return 7, nil }); got != 7 || err != nil || <-failed == nil {
		t.Fatalf("after another caller's failure: %d, %v", got, err)
	}
	if got, _ := cache.get(t.Context(), "key", func() (int, error) { return 8, nil }); got != 7 {
		t.Errorf("the work was done again: %d", got)
	}
	for i := range recentSize {
		_, _ = cache.get(t.Context(), strconv.Itoa(i), func() (int, error) { return 1, nil })
	}
	if cache.peek("key") != 0 || cache.peek("0") != 1 {
		t.Error("want the oldest result dropped, and the next kept")
	}
}
