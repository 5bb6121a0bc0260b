package web

import (
	"precedent/internal/auth"
	"precedent/views/ui"
)

func (s *Server) catalogueRoutes() {
	s.get(ui.CatalogueURL, auth.Reader, s.catalogueSearch)
	s.post(ui.CatalogueURL, auth.Lead, s.catalogueAdd)
	s.post(ui.CatalogueURL+"/misspelt", auth.Lead, s.catalogueSettleSpelling)
	s.get(ui.CatalogueURL+"/service", auth.Reader, s.catalogueShow)
	s.post(ui.CatalogueURL+"/service", auth.Lead, s.catalogueDescribe)
	s.post(ui.CatalogueURL+"/service/merge", auth.Lead, s.catalogueMerge)
	s.post(ui.CatalogueURL+"/service/hide", auth.Lead, s.catalogueHide)
	s.post(ui.CatalogueURL+"/service/show", auth.Lead, s.catalogueUnhide)
	s.post(ui.CatalogueURL+"/wordings", auth.Lead, s.catalogueAddWording)
	s.post(ui.CatalogueURL+"/wordings/change", auth.Lead, s.catalogueChangeWording)
}
