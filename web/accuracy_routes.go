package web

import (
	"precedent/internal/auth"
	"precedent/internal/task"
)

// The names of the long tasks, by which a page finds one that is under way.
const (
	replayTask  = "replay"
	weightsTask = "weights"
)

func (s *Server) accuracyRoutes() {
	s.get("/accuracy", auth.Reader, s.accuracyShow)
	s.post("/accuracy/replay", auth.Lead, s.accuracyReplay)
	s.get("/accuracy/ratings", auth.Lead, s.ratingNew)
	s.get("/accuracy/ratings/:project", auth.Lead, s.ratingShow)
	s.post("/accuracy/ratings/:project", auth.Lead, s.ratingSave)
	s.get("/settings/estimates", auth.Admin, s.estimatesShow)
	s.post("/settings/estimates/method", auth.Admin, s.estimatesSetMethod)
	s.post("/settings/estimates/rounding", auth.Admin, s.estimatesSetRounding)
	s.post("/settings/estimates/learn", auth.Admin, s.estimatesLearn)
	s.post("/settings/estimates/weights", auth.Admin, s.estimatesUseWeights)
}

// taskUnderWay returns the running task of that name, or nil.
func (s *Server) taskUnderWay(name string) *task.State {
	if state, running := s.app.Tasks.Running(name); running {
		return &state
	}
	return nil
}
