package web

func (s *Server) tableRoutes() {}
