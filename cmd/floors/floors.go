package main

// checks is the one table of floors. Each floor lies just outside what another random seed can do to its figure,
// so that chance passes and a real loss does not. Move it up when a figure improves.
var checks = []check{
	{"bench/check-imports imports/overlaps/cases.json", []floor{atLeast("right", 11)}},
	{"bench/check-imports imports/messy/cases.json", []floor{atLeast("right", 29)}},
	{"bench/check-imports imports/cases.json", []floor{atLeast("right", 17)}},
	{"bench/score-offers histories/sip.csv", []floor{
		atMost("informed.log_error", 0.96),
		atMost("sized.log_error", 1.635),
		atMost("partial.log_error", 1.72),
		atMost("bare.log_error", 1.721),
		atMost("total.log_error", 0.97),
		between("informed.in_p10_p90", 0.785, 0.815),
		between("total.in_p10_p90", 0.765, 0.805),
		between("total.mean_over_actual", 0.99, 1.025),
		atLeast("informed.answered", 0.995),
		atLeast("total.answered", 0.995),
		atLeast("informed.evidence_alike", 0.9),
		atMost("missing.false_alarms", 0.045), // titles seldom recur here, so hidden jobs cannot be found
	}},
	{"bench/score-offers histories/cesaw-b.csv", []floor{
		atMost("informed.log_error", 0.958),
		atMost("sized.log_error", 1.146),
		atMost("partial.log_error", 1.33),
		atMost("bare.log_error", 1.39),
		atMost("total.log_error", 0.962),
		between("informed.in_p10_p90", 0.77, 0.8),
		between("total.in_p10_p90", 0.755, 0.8),
		between("total.mean_over_actual", 1.005, 1.04),
		atLeast("informed.answered", 0.995),
		atLeast("total.answered", 0.995),
		atLeast("informed.evidence_alike", 0.99),
		atLeast("missing.first", 0.7),
		atLeast("missing.top3", 0.855),
		atLeast("missing.raised", 0.46),
		atMost("missing.false_alarms", 0.205),
	}},
	{"bench/score-offers histories/cesaw-c.csv", []floor{
		atMost("informed.log_error", 0.931),
		atMost("sized.log_error", 1.044),
		atMost("partial.log_error", 1.214),
		atMost("bare.log_error", 1.269),
		atMost("total.log_error", 0.975),
		between("informed.in_p10_p90", 0.83, 0.86),
		between("total.in_p10_p90", 0.82, 0.855),
		between("total.mean_over_actual", 1.01, 1.045),
		atLeast("informed.answered", 0.995),
		atLeast("total.answered", 0.995),
		atLeast("informed.evidence_alike", 0.99),
		atLeast("missing.first", 0.795),
		atLeast("missing.top3", 0.925),
		atLeast("missing.raised", 0.67),
		atMost("missing.false_alarms", 0.205),
	}},
	{"bench/score-briefings briefings/cases.json", []floor{
		atLeast("fields", 0.95), atLeast("kind", 0.85), atLeast("asked", 0.8), atLeast("precision", 0.83),
		atLeast("new", 0.5), atLeast("quantities", 0.64), atMost("wrong", 0.02), atMost("unwanted", 0.06),
	}},
	{"bench/score-trust histories/sip.csv", trust},
	{"bench/score-trust histories/cesaw-b.csv", trust},
	{"bench/score-trust histories/cesaw-c.csv", trust},
	{"bench/score-offers histories/sip.csv bench/thin no-estimates", thin(1.008)},
	{"bench/score-offers histories/cesaw-b.csv bench/thin no-estimates", thin(0.99)},
	{"bench/score-offers histories/cesaw-c.csv bench/thin no-estimates", thin(0.987)},
	{"bench/score-offers histories/sip.csv bench/thin 15", thin(1)},
	{"bench/score-offers histories/cesaw-b.csv bench/thin 15", thin(0.99)},
	{"bench/score-offers histories/cesaw-c.csv bench/thin 15", thin(1)},
	{"bench/score-offers histories/sip.csv bench/thin 3", thin(1.005)},
	{"bench/score-offers histories/cesaw-b.csv bench/thin 3", thin(1.005)},
	{"bench/score-offers histories/cesaw-c.csv bench/thin 3", thin(1.005)},
	{"bench/score-forecast histories/cesaw-b.csv running/cesaw-b.csv", forecasts(0.94)},
	{"bench/score-forecast histories/cesaw-c.csv running/cesaw-c.csv", forecasts(1)},
	{"bench/score-table tables/tables.json", []floor{
		atMost("coc81.log_error", 0.39), between("coc81.in_p10_p90", 0.77, 0.88),
		atMost("nasa93.log_error", 0.408), between("nasa93.in_p10_p90", 0.75, 0.83),
		atMost("desharnais.log_error", 0.345), between("desharnais.in_p10_p90", 0.77, 0.84),
		atMost("maxwell.log_error", 0.415), between("maxwell.in_p10_p90", 0.8, 0.91),
		atMost("bailey-basili.log_error", 0.147), between("bailey-basili.in_p10_p90", 0.77, 0.89),
		atMost("china.log_error", 0.745), between("china.in_p10_p90", 0.78, 0.82),
		atMost("kitchenham.log_error", 0.451), between("kitchenham.in_p10_p90", 0.81, 0.85),
	}},
}

// trust is what lets a lead believe and steer the advice.
var trust = []floor{
	atLeast("shown_alike", 0.95), atLeast("namesake_shown", 0.98), atLeast("listed_weight", 0.5),
	atMost("stranger_number", 0.02), atMost("stranger_cited", 0.02),
	atMost("size_falls", 0.02), atMost("own_falls", 0.02), atMost("size_jump", 0.02), atLeast("size_follows", 1.6),
	atMost("moved_by_stranger", 0.1), atMost("moved_by_removal", 0.1),
}

// thin is what own hours must get from a history that is short, or has no estimates.
func thin(logError float64) []floor {
	return []floor{
		atMost("informed.log_error", logError), atLeast("informed.answered", 1),
		between("informed.in_p10_p90", 0.72, 0.88), between("total.in_p10_p90", 0.72, 0.88),
		between("total.mean_over_actual", 0.9, 1.12),
	}
}

// forecasts is what a running project's forecast must do against the better of two simple rules. The two firms'
// floors have a geometric mean of 0.97.
func forecasts(overBestRule float64) []floor {
	return []floor{atMost("over_best_rule", overBestRule), between("in_p10_p90", 0.75, 0.85)}
}
