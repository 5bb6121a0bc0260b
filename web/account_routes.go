package web

import (
	"net/http"

	"precedent/internal/auth"
)

const backupRoute = "/settings/backups/:name"

func (s *Server) accountRoutes() {
	s.get(healthRoute, auth.Anyone, s.healthShow)
	s.route(Route{http.MethodHead, healthRoute, auth.Anyone}, s.healthShow)
	s.apiRoutes()

	s.get("/sign-in", auth.Anyone, s.signInShow)
	s.post("/sign-in", auth.Anyone, s.signInSubmit)
	s.get("/set-up", auth.Anyone, s.setUpShow)
	s.post("/set-up", auth.Anyone, s.setUpSubmit)
	s.get("/join", auth.Anyone, s.joinShow)
	s.post("/join", auth.Anyone, s.joinSubmit)

	s.get("/account", auth.Reader, s.accountShow)
	s.post("/account/sign-out", auth.Reader, s.accountSignOut)
	s.post("/account/password", auth.Reader, s.accountChangePassword)
	s.post("/account/tokens", auth.Reader, s.accountAddToken)
	s.post("/account/revoke", auth.Reader, s.accountRevoke)
	if s.app.Config.Demo {
		s.post("/account/look-as", auth.Reader, s.accountLookAs)
	}

	s.get("/settings/people", auth.Admin, s.peopleShow)
	s.post("/settings/people", auth.Admin, s.peopleInvite)
	s.post("/settings/people/left", auth.Admin, s.peopleMarkAsLeft)
	s.get("/settings/people/:person", auth.Admin, s.personShow)
	s.post("/settings/people/:person", auth.Admin, s.personChange)
	s.post("/settings/people/:person/reset", auth.Admin, s.personLink(s.app.Accounts.Reset))
	s.post("/settings/people/:person/activate", auth.Admin, s.personLink(s.app.Accounts.Activate))
	s.post("/settings/people/:person/deactivate", auth.Admin, s.personDeactivate)

	s.get("/settings/backups", auth.Admin, s.backupsShow)
	s.post("/settings/backups", auth.Admin, s.backupCreate)
	s.get(backupRoute, auth.Admin, s.backupDownload)
}
