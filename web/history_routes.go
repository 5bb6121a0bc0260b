package web

import "precedent/internal/auth"

func (s *Server) historyRoutes() {
	s.get("/history", auth.Reader, s.historySearch)
	s.get("/completions", auth.Reader, s.completionsShow)
	s.get("/projects/:project", auth.Reader, s.projectShow)
	s.get("/customers", auth.Reader, s.customerShow)

	s.post("/projects/:project/exclude", auth.Lead, s.projectExclude)
	s.post("/projects/:project/restore", auth.Lead, s.projectRestore)
	s.post("/projects/:project/trust", auth.Lead, s.projectTrust(true))
	s.post("/projects/:project/doubt", auth.Lead, s.projectTrust(false))

	s.get(crossBookedPath, auth.Reader, s.careCrossBooked)
	s.post(crossBookedPath, auth.Admin, s.careSwitchRule)
	s.get(leftOutPath, auth.Reader, s.careLeftOut)
	s.post("/history/retirements", auth.Lead, s.careRetire)
	s.post("/history/retirements/remove", auth.Lead, s.careUnretire)
	s.get(spellingsPath, auth.Reader, s.careSpellings)
	s.post(spellingsPath+"/customers", auth.Lead, s.careMergeCustomers)
	s.post(spellingsPath+"/customers/remove", auth.Lead, s.careUnmergeCustomer)
	s.post(spellingsPath+"/jobs", auth.Lead, s.careMergeJobs)
	s.post(spellingsPath+"/jobs/remove", auth.Lead, s.careUnmergeJob)
	s.post(spellingsPath+"/apart", auth.Lead, s.careKeepApart)
	s.get(synonymsPath, auth.Reader, s.careSynonyms)
	s.post(synonymsPath, auth.Lead, s.careAddSynonyms)
	s.post(synonymsPath+"/remove", auth.Lead, s.careRemoveSynonyms)
}

const (
	crossBookedPath = "/history/cross-booked"
	leftOutPath     = "/history/left-out"
	spellingsPath   = "/history/spellings"
	synonymsPath    = "/history/synonyms"
)
