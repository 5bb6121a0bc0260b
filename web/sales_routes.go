package web

func (s *Server) salesRoutes() {}
