package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/accounts"
	"precedent/internal/auth"
)

func userCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "user",
		Short: "Invite people, reset passwords and deactivate accounts",
		Long: `Invite people, reset passwords and deactivate accounts, also while the server runs.

PERSON is an email address or a name. Passwords are chosen in the browser, by a link.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(userListCommand(), userInviteCommand(), userChangeCommand(),
		personCommand("reset", "End someone's password, sign-ins and tokens, and print a link for a new password",
			func(cmd *cobra.Command, accounts *accounts.Accounts, person auth.Person) (string, error) {
				return accounts.Reset(cmd.Context(), person.ID)
			}),
		personCommand("deactivate", "Sign someone out for good, and stop proposing them as a reviewer",
			func(cmd *cobra.Command, accounts *accounts.Accounts, person auth.Person) (string, error) {
				return "", accounts.Deactivate(cmd.Context(), person.ID)
			}),
		personCommand("activate", "Take someone back, and print a link for a new password",
			func(cmd *cobra.Command, accounts *accounts.Accounts, person auth.Person) (string, error) {
				return accounts.Activate(cmd.Context(), person.ID)
			}))
	return cmd
}

func userListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List everyone", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withApp(cmd, func(a *app.App) error {
				people, err := a.Accounts.People(cmd.Context())
				if err != nil {
					return err
				}
				out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
				fmt.Fprintln(out, "Name\tEmail\tRole\tState")
				for _, person := range people {
					fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", person.Name, cmp.Or(person.Email, "-"), person.Role,
						stateOf(person))
				}
				return out.Flush()
			})
		},
	}
}

func stateOf(person auth.Person) string {
	switch {
	case !person.Active:
		return "deactivated"
	case !person.HasPassword:
		return "no password yet"
	default:
		return "active"
	}
}

func userInviteCommand() *cobra.Command {
	var name, roleName string
	cmd := &cobra.Command{
		Use: "invite EMAIL --name NAME", Short: "Add someone, and print the link with which they choose a password",
		Example: `  precedent user invite ada@example.com --name "Ada Lovelace" --role admin`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			role, err := auth.ParseRole(roleName)
			if err != nil {
				return err
			}
			return withApp(cmd, func(a *app.App) error {
				secret, err := a.Accounts.Invite(cmd.Context(), name, args[0], role)
				if err != nil {
					return err
				}
				return printLink(cmd, a.Accounts, name, secret)
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "their `NAME` as it stands in the history's lead column")
	cobra.CheckErr(cmd.MarkFlagRequired("name"))
	roleFlag(cmd, &roleName, auth.Lead.String())
	return cmd
}

func userChangeCommand() *cobra.Command {
	var name, email, roleName string
	cmd := personCommand("change", "Change someone's name, email address or role",
		func(cmd *cobra.Command, accounts *accounts.Accounts, person auth.Person) (string, error) {
			role, err := auth.ParseRole(cmp.Or(roleName, person.Role.String()))
			if err != nil {
				return "", err
			}
			return "", accounts.Change(cmd.Context(), person.ID, cmp.Or(name, person.Name),
				cmp.Or(email, person.Email), role)
		})
	cmd.Flags().StringVar(&name, "name", "", "their `NAME` as it stands in the history's lead column")
	cmd.Flags().StringVar(&email, "email", "", "the `EMAIL` address that they sign in with")
	roleFlag(cmd, &roleName, "")
	cmd.MarkFlagsOneRequired("name", "email", "role")
	return cmd
}

func roleFlag(cmd *cobra.Command, value *string, otherwise string) {
	cmd.Flags().StringVar(value, "role", otherwise, "their `ROLE`: admin, lead or read-only")
	var names []string
	for _, role := range auth.Roles {
		names = append(names, role.String())
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("role",
		cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// personCommand makes a command that acts on one person. If the action returns a link's secret, the link is printed.
func personCommand(
	name, short string, action func(*cobra.Command, *accounts.Accounts, auth.Person) (string, error),
) *cobra.Command {
	return &cobra.Command{
		Use: name + " PERSON", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withApp(cmd, func(a *app.App) error {
				person, err := a.Accounts.Find(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				secret, err := action(cmd, a.Accounts, person)
				if err != nil || secret == "" {
					return err
				}
				return printLink(cmd, a.Accounts, person.Name, secret)
			})
		},
	}
}

func printLink(cmd *cobra.Command, accounts *accounts.Accounts, name, secret string) error {
	origin, err := accounts.Address(cmd.Context(), "http://"+defaultAddress)
	if err != nil {
		return err
	}
	cmd.PrintErrf("Send this link to %s. It works once, for %d days.\n", name, auth.LinkDays)
	_, err = fmt.Fprintln(cmd.OutOrStdout(), auth.JoinLink(origin, secret))
	return err
}
