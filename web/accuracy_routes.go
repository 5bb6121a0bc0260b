package web

func (s *Server) accuracyRoutes() {}
