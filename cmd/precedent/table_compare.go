package main

import (
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/table/analysis"
	"precedent/internal/words"
)

func tableCompareCommand() *cobra.Command {
	var flags tableFlags
	var settings analysis.MethodSettings
	var split analysis.Split
	var names []string
	cmd := &cobra.Command{
		Use:     "compare TABLE --effort COLUMN",
		Short:   "Try each method on projects that it has not seen",
		Example: "  precedent table compare projects.csv --effort hours --split loo --methods blend,angel,tabu",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			choices, err := analysis.PickMethods(settings, names...)
			if err != nil {
				return err
			}
			t, err := flags.load(cmd, args[0])
			if err != nil {
				return err
			}
			split.Seed = settings.Seed
			progress, finish := showProgress(cmd, "Comparing")
			result, err := analysis.Compare(cmd.Context(), t, choices, split, progress)
			if finish(); err != nil {
				return err
			}
			out := newTableText(cmd)
			out.comparison(result)
			return out.Flush()
		},
	}
	flags.register(cmd)
	registerMethodSettings(cmd, &settings)
	cmd.Flags().StringSliceVar(&names, "methods", nil,
		"some of "+strings.Join(analysis.MethodNames(), ", ")+" (default: all)")
	cmd.Flags().StringVar((*string)(&split.Scheme), "split", string(analysis.SixFold),
		"six (every sixth row), loo (leave one out), kfold or holdout")
	cmd.Flags().IntVar(&split.Folds, "folds", 0, "kfold: the `number` of folds (default 10)")
	cmd.Flags().IntVar(&split.Test, "test", 0, "holdout: the `number` of rows held out (default: a third)")
	cmd.Flags().BoolVar(&split.AllRows, "all-rows", false, "do not sample a large table, however long it takes")
	return cmd
}

func (t tableText) comparison(r *analysis.Comparison) {
	t.line("%s", strings.TrimSpace(r.Verdict()+" "+r.Caution))
	if r.Sampled != "" {
		t.line("%s --all-rows compares on all.", r.Sampled)
	}
	t.line("\nWith %s; guessing has an MAE of %s.\nMethod\tLog error\tMMRE\tMdMRE\tPred(25)\tMAE\tSA", r.Split,
		words.About(r.Guessing))
	var names []string
	for _, s := range r.Scores {
		names = append(names, s.Name)
		t.line("%s\t%s\t%s\t%s\t%s\t%s\t%s", s.Name, words.Fixed(s.LogError, 3),
			words.FinePercent(s.MMRE), words.FinePercent(s.MdMRE), words.FinePercent(s.Pred25),
			words.About(s.MAE), words.Percent(s.SA))
	}
	t.line("\nAbsolute residuals\tWhisker\tQ1\tMedian\tQ3\tWhisker\tOutliers")
	for _, s := range r.Scores {
		box := s.Residuals
		t.line("%s\t%s\t%s\t%s\t%s\t%s\t%d", s.Name, words.About(box.Low), words.About(box.Q1), words.About(box.Median),
			words.About(box.Q3), words.About(box.High), len(box.Outliers))
	}
	if len(r.Scores) < 2 {
		return
	}
	t.line("\nWilcoxon p\t%s", strings.Join(names[:len(names)-1], "\t"))
	for i, s := range r.Scores[1:] {
		cells := make([]string, len(names)-1)
		for j, p := range s.P[:i+1] {
			cells[j] = words.PValue(p)
		}
		t.line("%s\t%s", s.Name, strings.Join(cells, "\t"))
	}
}
