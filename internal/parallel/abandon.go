package parallel

import (
	"context"
	"errors"
)

// Abandonable returns the result of work, or the context's error as soon as that ends. Work then goes on unheard until
// it looks at the context itself, so it must store nothing. It is for calculations with long steps.
func Abandonable[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var result T
	ended := make(chan error, 1)
	go func() {
		ended <- Catch(func() (err error) {
			result, err = work()
			return err
		})
	}()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case err := <-ended:
		if p, panicked := errors.AsType[*Panic](err); panicked {
			panic(p)
		}
		return result, err
	}
}
