package main

import "github.com/spf13/cobra"

func recommendCommands() []*cobra.Command { return nil }
