package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/sources"
	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/words"
)

func historyCommands() []*cobra.Command {
	return []*cobra.Command{importCommand(), syncCommand(), exportCommand()}
}

type importFlags struct {
	options        importer.Options
	finish         []string
	preview, saved bool
}

func importCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Add past projects from CSV or XLSX files to the history",
		Long: `Add past projects from CSV, TSV or XLSX files to the history: all of the files, or nothing.

The tool that made a file is recognised from its header. Importing a file again changes nothing,
a newer export replaces what it covers, and work that two sources report counts once. Where the files
cannot show which of these holds, the command asks. The Import page lists every import and undoes it.`,
		Example: `  precedent import jira.csv tempo-2024.csv tempo-2025.csv
  precedent import hours.xlsx --column estimated=Offered --column actual=Worked --dates day --save-mapping
  precedent import shop.xlsx --sheet Budget:column=estimated=Hours --sheet Budget:unit=days`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			dir, err := dataDir(cmd, "precedent")
			if err != nil {
				return err
			}
			if flags.preview && fault.KindOf(app.CheckExists(dir)) == fault.NotFound {
				// A dry run leaves no database behind.
				cmd.PrintErrf("There is no database in %s, so this is what a first import would do.\n", dir)
				if dir, err = os.MkdirTemp("", "precedent"); err != nil {
					return err
				}
				defer os.RemoveAll(dir)
			}
			return withAppIn(cmd, dir, func(a *app.App) error { return withAdvice(flags.run(cmd, a, paths)) })
		},
	}
	for option, usage := range map[string]string{
		importer.FormatOption:        "the `tool` that made the files",
		importer.ShapeOption:         "what a `row` is",
		importer.ColumnOption:        "where something is, as `ROLE=HEADER`, such as actual=Worked; may be repeated",
		importer.PlusOption:          "a further column of hours to add, as `ROLE=HEADER`, such as actual=Overtime; may be repeated",
		importer.ProjectNameOption:   "the `name` of the project, where no column gives it",
		importer.AttributeOption:     "the `header` of a further column to keep, such as Division; may be repeated",
		importer.UnitOption:          "the `unit` of bare numbers",
		importer.EstimatedUnitOption: "the `unit` of the estimates, if it differs",
		importer.DatesOption:         "which `part` of 03/04/2024 comes first",
		importer.DecimalOption:       "the decimal `mark`",
		importer.SumsOption:          "the `answer` to what rows are that equal the sum of their neighbours",
		importer.SheetOption:         "a flag for one worksheet alone, as `NAME:FLAG=VALUE`; may be repeated",
		importer.DatedOption:         "the `day` of the work in a file that has no dates",
		importer.ProjectsOption:      "the `level` of a tracker that is a project",
		importer.JobsOption:          "the `level` of a tracker that is a job",
		importer.OverlapOption:       "the `answer` to whether the files replace the stored rows that they overlap",
		importer.SourceOption:        "the `name` of the tracker's installation, if you have several",
		importer.SameOption:          "a `project` that is the same work as its like in the history, or all; may be repeated",
		importer.DistinctOption:      "a `project` that is other work than its like in the history, or all; may be repeated",
	} {
		if choices := importer.Choices(option); choices != nil {
			usage += ": " + strings.Join(choices, ", ")
		}
		cmd.Flags().Func(option, usage, func(value string) error { return flags.options.Set(option, value) })
		_ = cmd.RegisterFlagCompletionFunc(option,
			cobra.FixedCompletions(importer.Choices(option), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	}
	cmd.Flags().BoolVar(&flags.options.SkipBad, importer.SkipOption, false,
		"leave out the rows that cannot be read, and list them")
	cmd.Flags().BoolFunc(importer.OffersOption, "the files are offers, whose hours are estimates",
		func(value string) error { return flags.options.Set(importer.OffersOption, value) })
	cmd.Flags().StringArrayVar(&flags.finish, "finished", nil,
		"a running `project` to declare finished, or all; may be repeated")
	cmd.Flags().BoolVar(&flags.preview, "dry-run", false, "show what would be imported, and store nothing")
	cmd.Flags().BoolVar(&flags.saved, "save-mapping", false, "read later files with the same header as these flags say")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "save-mapping")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "finished")
	return cmd
}

func (f *importFlags) run(cmd *cobra.Command, a *app.App, paths []string) (err error) {
	files := make([]importer.File, len(paths))
	for i, path := range paths {
		if files[i], err = importer.Load(path); err != nil {
			return err
		}
		files[i].Options = f.options
	}
	progress, finish := showProgress(cmd, "Importing")
	var result *sources.ImportResult
	if f.preview {
		result, err = a.Sources.Preview(cmd.Context(), files, progress)
	} else {
		result, err = a.Sources.ImportAsking(cmd.Context(), files, f.finish, progress, dayAsker(cmd))
	}
	finish()
	if err != nil {
		return err
	}
	if err := result.Err(); err != nil {
		return err
	}
	for i, reading := range result.Readings {
		if earlier := result.Earlier[i]; earlier != nil {
			cmd.PrintErrf("%s: imported before, on %s\n", reading.Name, words.DayAndTime(earlier.Made))
		}
		printReading(cmd.ErrOrStderr(), reading)
		if f.saved {
			if err := a.Sources.SaveMapping(cmd.Context(), reading); err != nil {
				return err
			}
		}
	}
	printImport(cmd.OutOrStdout(), result, f.preview)
	return nil
}

// withAdvice names the flag that settles each refusal.
func withAdvice(err error) error {
	if unanswered, ok := errors.AsType[*reconcile.Unanswered](err); ok {
		asFlag := func(option, value string) string { return fmt.Sprintf("--%s %q", option, value) }
		advice := "Nothing was stored. Answer with " + unanswered.Question.Answers(asFlag) + "."
		return fmt.Errorf("%w\n%s", err, advice)
	}
	refusal, refused := errors.AsType[*importer.Refusal](err)
	if !refused {
		return err
	}
	asFlag := func(option, value string) string {
		if option == importer.SheetOption { // its name may have spaces
			value = strconv.Quote(value)
		}
		return strings.TrimSpace("--" + option + " " + value)
	}
	advice := refusal.Advice(asFlag)
	return fmt.Errorf("%w\n%s", err, strings.TrimSpace("Nothing was stored. "+advice))
}
