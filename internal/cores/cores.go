// Package cores says how far to spread heavy work.
package cores

import "runtime"

var count = runtime.GOMAXPROCS(0)

// Count returns how many processors the program may use, which is how many workers a computation should start.
func Count() int { return count }

// FavourRequests lets Go run more goroutines at once than there are processors. Go has no priorities, so while
// learning keeps every processor busy, a request would wait out a time slice at each hand-over. With threads to
// spare the operating system schedules instead, and it prefers those that have just woken.
func FavourRequests() { runtime.GOMAXPROCS(count + spareThreads) }

const spareThreads = 6
