//go:build linux || darwin

package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// With these in its environment, the test binary is the program itself, under a limit on file size or as another user.
const (
	asProgram = "PRECEDENT_TEST_PROGRAM"
	fileLimit = "PRECEDENT_TEST_FILE_LIMIT"
	asNobody  = "PRECEDENT_TEST_NOBODY"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	var err error
	if limit, unset := strconv.ParseUint(os.Getenv(fileLimit), 10, 64); unset == nil {
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: limit})
	}
	if os.Getenv(asNobody) != "" && os.Geteuid() == 0 { // no permission binds root
		err = syscall.Setuid(65534)
	}
	if err != nil {
		panic(err)
	}
	main()
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// process is the program, run apart from the test so that it can be signalled and killed.
type process struct {
	*exec.Cmd
	out *bufio.Reader
	log sharedBuffer
}

// sharedBuffer may be read while it is being written.
type sharedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (s *sharedBuffer) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.buffer.Write(p)
}

func (s *sharedBuffer) String() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.buffer.String()
}

func launch(t testing.TB, env []string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	noError(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), self, args...)}
	p.Env, p.Stderr = append(append(os.Environ(), asProgram+"=1"), env...), &p.log
	out, err := p.StdoutPipe()
	noError(t, err)
	p.out = bufio.NewReader(out)
	noError(t, p.Start())
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	_ = p.Wait()
}

// stop ends the program as a service manager would.
func (p *process) stop(t testing.TB) {
	t.Helper()
	noError(t, p.Process.Signal(syscall.SIGTERM))
	p.finish(t)
}

// finish waits for the program to end well.
func (p *process) finish(t testing.TB) {
	t.Helper()
	_, err := io.Copy(io.Discard, p.out)
	if err = errors.Join(err, p.Wait()); err != nil {
		t.Fatalf("%v\n%s", err, &p.log)
	}
}

// address returns the address that ends the next line of output.
func (p *process) address(t testing.TB) string {
	t.Helper()
	line, err := p.out.ReadString('\n')
	if err != nil {
		p.kill()
		t.Fatalf("no address was printed: %v\n%s", err, &p.log)
	}
	return strings.TrimSpace(line[strings.LastIndex(line, " "):])
}

// wantRefusal expects the program to fail with a message.
func (p *process) wantRefusal(t *testing.T, message string) {
	t.Helper()
	timer := time.AfterFunc(time.Minute, func() { _ = p.Process.Kill() })
	defer timer.Stop()
	if _ = p.Wait(); p.ProcessState.ExitCode() != 1 || !strings.Contains(p.log.String(), message) {
		t.Errorf("%v: got %s and %q; want a failure with %q", p.Args[1:], p.ProcessState, &p.log, message)
	}
}
