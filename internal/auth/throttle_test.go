package auth

import (
	"fmt"
	"net/netip"
	"testing"
	"time"
)

var noon = time.Date(2030, 5, 1, 12, 0, 0, 0, time.UTC)

// allowed makes 100 wrong guesses at one moment, and counts those that are let through.
func allowed(throttle *Throttle, now time.Time, guess func(i int) (client, account string)) int {
	count := 0
	for i := range 100 {
		client, account := guess(i)
		if _, err := throttle.Attempt(netip.MustParseAddr(client), account, now); err == nil {
			count++
		}
	}
	return count
}

func sameGuess(int) (client, account string) { return "192.0.2.1", "ada" }

func TestGuessingIsBoundedHoweverItIsSpread(t *testing.T) {
	for name, test := range map[string]struct {
		guess func(i int) (string, string)
		want  int
	}{
		"one client, one account":   {sameGuess, 5},
		"one IPv6 network":          {func(i int) (string, string) { return fmt.Sprintf("2001:db8::%x", i), "ada" }, 5},
		"one client, many accounts": {func(i int) (string, string) { return "192.0.2.1", fmt.Sprint(i) }, 30},
		"many clients, one account": {func(i int) (string, string) { return fmt.Sprintf("192.0.2.%d", i), "ada" }, 30},
	} {
		if got := allowed(&Throttle{}, noon, test.guess); got != test.want {
			t.Errorf("%s: %d guesses got through, want %d", name, got, test.want)
		}
	}
}

func TestOneGuesserCannotLockTheOwnerOut(t *testing.T) {
	var throttle Throttle
	guesses, now := 0, noon
	for ; now.Before(noon.Add(time.Hour)); now = now.Add(10 * time.Second) {
		guesses += allowed(&throttle, now, sameGuess)
		forgive, err := throttle.Attempt(netip.MustParseAddr("192.0.2.2"), "ada", now)
		if err != nil {
			t.Fatalf("the owner is refused at %s", now)
		}
		forgive()
	}
	if guesses != 5+59 {
		t.Errorf("%d guesses in an hour, want five at once and then one a minute", guesses)
	}
	allowed(&throttle, now.Add(time.Hour), func(int) (string, string) { return "192.0.2.3", "ben" })
	if len(throttle.clear) != 3 {
		t.Errorf("%d buckets are remembered, want only the newest guesser's three", len(throttle.clear))
	}
}

func TestVisitsAreBoundedForEachClientAndEachLink(t *testing.T) {
	for want, visit := range map[int]func(i int) (client, link string){
		60:  func(i int) (string, string) { return "192.0.2.1", fmt.Sprint(i) },
		120: func(i int) (string, string) { return fmt.Sprintf("192.0.2.%d", i), "one link" },
	} {
		var throttle Throttle
		passed := func(now time.Time) (visits int) {
			for i := range 200 {
				if client, link := visit(i); throttle.Visit(netip.MustParseAddr(client), link, now) == nil {
					visits++
				}
			}
			return visits
		}
		if atOnce, later := passed(noon), passed(noon.Add(10*time.Second)); atOnce != want || later != 10 {
			t.Errorf("%d visits at once and %d ten seconds later, want %d and 10", atOnce, later, want)
		}
	}
}
