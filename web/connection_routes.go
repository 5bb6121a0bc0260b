package web

import "precedent/internal/auth"

func (s *Server) connectionRoutes() {
	s.get("/settings/connections", auth.Admin, s.connectionList)
	s.get("/settings/connections/new", auth.Admin, s.connectionNew)
	s.post("/settings/connections", auth.Admin, s.connectionCreate)
	s.get("/settings/connections/:connection", auth.Admin, s.withConnection(s.connectionShow))
	s.post("/settings/connections/:connection", auth.Admin, s.withConnection(s.connectionUpdate))
	s.post("/settings/connections/:connection/disconnect", auth.Admin, s.withConnection(s.connectionDelete))
	s.post("/settings/connections/:connection/sync", auth.Admin, s.withConnection(s.connectionSync))
	s.post("/settings/connections/:connection/answers", auth.Admin, s.withConnection(s.connectionAnswer))
	s.post("/settings/connections/:connection/confirm", auth.Admin, s.withConnection(s.connectionConfirm))
}
