package web

import "precedent/internal/auth"

func (s *Server) planRoutes() {
	s.get("/offers/:offer/plan", auth.Reader, s.offerPlanShow)
	s.post("/offers/:offer/plan", auth.Lead, s.offerPlanUpdate)
	s.post("/offers/:offer/plan/decisions", auth.Lead, s.offerPlanDecide)
	s.get("/cocomo", auth.Reader, s.cocomoShow)
}
