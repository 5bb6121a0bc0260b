package web

func (s *Server) importRoutes() {}
