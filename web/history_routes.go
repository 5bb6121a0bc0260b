package web

func (s *Server) historyRoutes() {}
