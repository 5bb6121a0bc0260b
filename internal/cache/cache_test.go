package cache

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestCallersShareOnePieceOfWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := New[int](2)
		var runs atomic.Int32
		var callers sync.WaitGroup
		for range 5 {
			callers.Go(func() {
				got, err := cache.Get(t.Context(), "key", func() (int, error) {
					runs.Add(1)
					time.Sleep(time.Second)
					return 7, nil
				})
				if got != 7 || err != nil {
					t.Errorf("got %d, %v", got, err)
				}
			})
		}
		callers.Wait()
		if runs.Load() != 1 {
			t.Errorf("the work was done %d times", runs.Load())
		}
	})
}

func TestACallerWhoGivesUpDoesNotFailTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := New[int](2)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		failed := make(chan error, 1)
		go func() {
			_, err := cache.Get(impatient, "key", func() (int, error) {
				<-impatient.Done()
				return 0, impatient.Err()
			})
			failed <- err
		}()
		synctest.Wait()
		got, err := cache.Get(t.Context(), "key", func() (int, error) { return 7, nil })
		if got != 7 || err != nil || <-failed == nil {
			t.Fatalf("after another caller gave up: %d, %v", got, err)
		}
	})
}

func TestTheResultThatWasUsedLongestAgoGoes(t *testing.T) {
	cache := New[int](2)
	for i, key := range []string{"a", "b", "a", "c"} {
		if _, err := cache.Get(t.Context(), key, func() (int, error) { return i + 1, nil }); err != nil {
			t.Fatal(err)
		}
	}
	if a, b, c := cache.Peek("a"), cache.Peek("b"), cache.Peek("c"); a != 1 || b != 0 || c != 4 {
		t.Errorf("kept a=%d, b=%d, c=%d; want 1, 0, 4", a, b, c)
	}
}

func TestHeavyResultsPushOutOlderOnes(t *testing.T) {
	cache := NewWeighed(6, 10, func(weight int) int { return weight })
	cache.Add("a", 1)
	cache.Add("b", 4)
	cache.Add("c", 6)
	if a, b, c := cache.Peek("a"), cache.Peek("b"), cache.Peek("c"); a != 0 || b != 4 || c != 6 {
		t.Errorf("kept a=%d, b=%d, c=%d; want 0, 4, 6", a, b, c)
	}
	cache.Add("d", 11)
	if c, d := cache.Peek("c"), cache.Peek("d"); c != 0 || d != 11 {
		t.Errorf("kept c=%d, d=%d; want only the newest, although it is too heavy", c, d)
	}
}

func TestMemoKeepsEvenAnEmptyResult(t *testing.T) {
	cache, runs := New[[]string](2), 0
	for range 3 {
		cache.Memo("the", func(string) []string {
			runs++
			return nil
		})
	}
	if runs != 1 {
		t.Errorf("the work was done %d times", runs)
	}
}

func TestTheOldestValuesMakeRoom(t *testing.T) {
	kept := NewSized(6, func(text string) int { return len(text) })
	kept.Replace("", "a", "one")
	kept.Replace("", "b", "two")
	if kept.Replace("b", "c", "six") != "two" || kept.Replace("b", "d", "ten") != "" {
		t.Error("a value can be replaced once")
	}
	if kept.Replace("a", "e", "") != "" || kept.Replace("c", "f", "") != "six" {
		t.Error("of three values in the room of two, the oldest must go")
	}
}
