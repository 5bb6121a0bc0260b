package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/web"
)

const (
	addressFlag    = "addr"
	defaultAddress = "127.0.0.1:8080"
)

// shutdownTime is how long requests under way may take once the server is told to stop.
const shutdownTime = 30 * time.Second

// heapGrowth is by how many percent the heap may grow between collections. Most of it is the
// history, which stays, so Go's default of 100 would hold as much again for garbage alone.
const heapGrowth = 60

func serverCommands() []*cobra.Command {
	return []*cobra.Command{demoCommand(), serveCommand(), userCommand(), backupCommand(), restoreCommand()}
}

func listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use by another program; stop that, or choose another port with --addr",
			address)
	}
	if err != nil {
		return nil, fmt.Errorf("--addr %s is no HOST:PORT that can be listened on: %w", address, err)
	}
	return listener, nil
}

// addressOf returns what to type into a browser on this machine.
func addressOf(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}

// serveUntilStopped answers requests until the context ends, and then finishes those under way.
func serveUntilStopped(ctx context.Context, listener net.Listener, application *app.App, options web.Options) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowth)
	}
	log := application.Config.Log
	server := &http.Server{
		Handler:           web.New(application, options),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute, // uploads and downloads extend theirs
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    256 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("started", "version", version, "address", listener.Addr().String(), "data", application.Config.Dir)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("stopping")
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if err := server.Shutdown(patience); err != nil {
		return errors.Join(fmt.Errorf("requests still under way after %s were cut off", shutdownTime), server.Close())
	}
	return nil
}
