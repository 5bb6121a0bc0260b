package web

func (s *Server) planRoutes() {}
