package main

import (
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/web"
)

type serveFlags struct {
	address, url string
	proxies      []string
	jsonLog      bool
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run Precedent for your firm, with sign-in",
		Long: `Run Precedent for your firm, with sign-in.

While there is no admin, each start prints a link for creating one. The server
speaks plain HTTP: put a proxy with TLS in front of it before others use it.`,
		Example: `  precedent serve
  precedent serve --url https://offers.example.com --proxy 127.0.0.1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	cmd.Flags().StringVar(&flags.address, addressFlag, defaultAddress,
		"the `HOST:PORT` to listen on; :8080 is every network")
	cmd.Flags().StringVar(&flags.url, "url", "",
		"the `URL` at which people reach the server, if a proxy stands in front of it")
	cmd.Flags().StringSliceVar(&flags.proxies, "proxy", nil,
		"a proxy's `IP` address or range, whose X-Forwarded-For header is believed")
	cmd.Flags().BoolVar(&flags.jsonLog, "log-json", false, "log in JSON instead of key=value")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	dir, err := dataDir(cmd, "precedent")
	if err != nil {
		return err
	}
	listener, err := listen(f.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	if f.jsonLog {
		log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
	}
	if !web.IsLoopback(f.address) && !strings.HasPrefix(options.Origin, "https:") {
		log.Warn(
			"passwords will cross the network in plain text; put a proxy with TLS in front, and name it with --url")
	}
	return app.Serve(cmd.Context(), app.Config{Dir: dir, Log: log}, func(application *app.App) error {
		origin := options.Origin
		if origin == "" {
			origin = addressOf(listener)
		}
		if err := announce(cmd, application, origin); err != nil {
			return err
		}
		return serveUntilStopped(cmd.Context(), listener, application, options)
	})
}

// announce prints the set-up link on standard output, apart from the log.
func announce(cmd *cobra.Command, application *app.App, origin string) error {
	if err := application.Accounts.RememberAddress(cmd.Context(), origin); err != nil {
		// With a full disk, people can still read.
		application.Config.Log.Warn("the address was not saved for links made on the command line", "error", err)
	}
	secret, err := application.Accounts.BeginSetUp(cmd.Context())
	if err != nil {
		return err
	}
	message := fmt.Sprintf("Precedent is running at %s\n", origin)
	if secret != "" {
		message += fmt.Sprintf("Create the admin's account within an hour at %s\n", web.SetUpLink(origin, secret))
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), message)
	return err
}

func (f *serveFlags) options() (options web.Options, err error) {
	if f.url != "" {
		parsed, err := url.Parse(strings.ToLower(f.url))
		if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" ||
			strings.Trim(parsed.Path, "/") != "" {
			return options, fmt.Errorf("--url is an address without a path, like https://offers.example.com, not %q",
				f.url)
		}
		options.Origin = parsed.Scheme + "://" + parsed.Host
	}
	for _, proxy := range f.proxies {
		network, err := netip.ParsePrefix(proxy)
		if address, notSingle := netip.ParseAddr(proxy); notSingle == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return options, fmt.Errorf("--proxy is an IP address or a range, like 127.0.0.1 or 10.0.0.0/24, not %q",
				proxy)
		}
		options.Proxies = append(options.Proxies, network)
	}
	return options, nil
}
