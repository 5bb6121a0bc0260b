package web

import "precedent/internal/auth"

func (s *Server) importRoutes() {
	s.get("/imports", auth.Lead, s.importList)
	s.get("/imports/export", auth.Lead, s.importExport)
	s.post("/imports/:import/undo", auth.Admin, s.importUndo)
	s.post("/imports/recount", auth.Lead, s.importRecount)
	s.post("/imports/sources/:source/forget", auth.Lead, s.importForgetOverlap)
	s.post("/imports/workweek", auth.Admin, s.importWorkweek)
	s.post("/imports/mappings/forget", auth.Lead, s.importForgetMapping)

	s.upload("/imports", auth.Lead, maxImportUpload, s.importReceive)
	s.get("/imports/uploads/:upload", auth.Lead, s.withUpload(s.importPreview))
	s.post("/imports/uploads/:upload", auth.Lead, s.withUpload(s.importConfirm))
	s.post("/imports/uploads/:upload/discard", auth.Lead, s.withUpload(s.importDiscard))
	s.post("/imports/uploads/:upload/answers", auth.Lead, s.withUpload(s.importAnswer))
	s.post("/imports/uploads/:upload/files/:file", auth.Lead, s.withUpload(s.importDecide))
}
