package parallel

import (
	"fmt"
	"runtime/debug"
)

// Panic is a panic together with the stack of the goroutine in which it began.
type Panic struct {
	Message string
	Stack   []byte
}

// Error includes the stack, so that whoever logs the error logs that too.
func (p *Panic) Error() string { return fmt.Sprintf("panic: %s\n%s", p.Message, p.Stack) }

// newPanic must be called while the goroutine is panicking. A panic that is being passed on keeps its first stack.
func newPanic(value any) *Panic {
	if passedOn, ok := value.(*Panic); ok {
		return passedOn
	}
	return &Panic{Message: fmt.Sprint(value), Stack: debug.Stack()}
}

// Catch calls work and returns its error or, if it panics, a *Panic.
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = newPanic(value)
		}
	}()
	return work()
}
