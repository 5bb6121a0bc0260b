package main

import "github.com/spf13/cobra"

func tableCommands() []*cobra.Command { return nil }
