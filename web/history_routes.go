package web

import (
	"precedent/internal/auth"
	"precedent/views/ui"
)

func (s *Server) historyRoutes() {
	s.get("/history", auth.Reader, s.historySearch)
	s.get("/completions", auth.Reader, s.completionsShow)
	s.get("/projects/:project", auth.Reader, withProject(s.projectShow))
	s.get("/customers", auth.Reader, s.customerShow)

	s.post("/projects/:project/exclude", auth.Lead, withProject(s.projectExclude))
	s.post("/projects/:project/restore", auth.Lead, withProject(s.projectRestore))
	s.post("/projects/:project/trust", auth.Lead, s.projectTrust(true))
	s.post("/projects/:project/doubt", auth.Lead, s.projectTrust(false))

	s.get("/projects/:project/merge", auth.Lead, withProject(s.projectMergeShow))
	s.post("/projects/:project/merge", auth.Lead, withProject(s.projectMerge))
	s.post("/projects/:project/separate", auth.Lead, withProject(s.projectSeparate))
	s.post("/projects/:project/hours", auth.Lead, withProject(s.projectChooseHours))
	s.get("/projects/:project/pairs", auth.Lead, withProject(s.projectPairingShow))
	s.post("/projects/:project/pairs", auth.Lead, withProject(s.projectPair))
	s.get(ui.PairsURL, auth.Reader, s.curationPairs)
	s.post(ui.PairsURL+"/remove", auth.Lead, s.curationUnpair)
	s.get("/history/changes", auth.Reader, s.curationChanges)
	s.post("/customers/address", auth.Lead, s.customerAddress)
	s.get(crossBookedPath, auth.Reader, s.curationCrossBooked)
	s.post(crossBookedPath, auth.Admin, s.curationSwitchRule)
	s.get(leftOutPath, auth.Reader, s.curationLeftOut)
	s.post("/history/retirements", auth.Lead, s.curationRetire)
	s.post("/history/retirements/remove", auth.Lead, s.curationUnretire)
	s.get(spellingsPath, auth.Reader, s.curationSpellings)
	s.post(spellingsPath+"/customers", auth.Lead, s.curationMergeCustomers)
	s.post(spellingsPath+"/customers/remove", auth.Lead, s.curationUnmergeCustomer)
	s.post(spellingsPath+"/apart", auth.Lead, s.curationKeepApart)
}

const (
	crossBookedPath = "/history/cross-booked"
	leftOutPath     = "/history/left-out"
	spellingsPath   = "/history/spellings"
)
