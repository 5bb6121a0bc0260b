package web

import "precedent/internal/auth"

func (s *Server) planRoutes() {
	s.get("/tables/:table/plan", auth.Reader, s.withTable(s.tablePlanShow))
	s.postList("/tables/:table/plan", auth.Lead, s.withTable(s.tablePlanDescribe))
	s.postList("/tables/:table/plan/query", auth.Lead, s.withTable(s.tablePlanWrite))
	s.post("/tables/:table/plan/decisions", auth.Lead, s.withTable(s.tablePlanDecide))
	s.get("/cocomo", auth.Reader, s.cocomoShow)
	s.post("/cocomo", auth.Lead, s.cocomoDescribe)
	s.post("/cocomo/decisions", auth.Lead, s.cocomoDecide)
}
