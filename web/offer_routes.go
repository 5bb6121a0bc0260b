package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/briefing"
	"precedent/internal/offer"
)

func (s *Server) offerRoutes() {
	s.get("/", auth.Reader, s.homeShow)

	s.get("/offers/new", auth.Lead, s.offerNew)
	s.get("/offers/new/start", auth.Lead, s.offerNewStart)
	s.post("/offers/new/starts", auth.Lead, s.offerNewStarts)
	s.upload("/offers/new/briefing", auth.Lead, briefing.MaxFileSize, s.inTurn(s.briefingText))
	s.post("/offers", auth.Lead, s.offerCreate)

	s.get("/offers/:offer", auth.Reader, s.withOffer(s.showSheet))
	s.get("/offers/:offer/changes", auth.Reader, s.withOffer(s.offerChanges))
	s.get("/offers/:offer/jobs/:job/precedents", auth.Reader, s.withOffer(s.offerFindPrecedents))
	s.post("/offers/:offer/template", auth.Lead, s.withOffer(s.offerSaveTemplate))
	s.post("/offers/:offer/delete", auth.Lead, s.offerSetDeleted(true))
	s.post("/offers/:offer/restore", auth.Lead, s.offerSetDeleted(false))

	s.get("/offers/:offer/review", auth.Reader, s.withOffer(s.reviewShow))
	s.post("/offers/:offer/review/:action", auth.Lead, s.withOffer(s.reviewUpdate))

	s.get("/offers/:offer/actuals", auth.Reader, s.withOffer(s.showActuals))
	s.post("/offers/:offer/actuals/field", auth.Lead, editOffer(s.actualsSetField, s.showActuals))
	s.post("/offers/:offer/actuals/unplanned", auth.Lead, editOffer(s.actualsAddUnplanned, s.showActuals))
	s.post("/offers/:offer/actuals/unplanned/:job/remove", auth.Lead,
		editOffer(s.actualsRemoveUnplanned, s.showActuals))
	s.post("/offers/:offer/actuals/unlink", auth.Lead, editOffer(s.actualsUnlink, s.showActuals))
	s.post("/offers/:offer/actuals/likes", auth.Lead, editOffer(s.actualsRefuseLikes, s.showActuals))
	s.post("/offers/:offer/actuals/close", auth.Lead, editOffer(s.actualsClose, s.showActuals))
	s.post("/offers/:offer/actuals/reopen", auth.Lead, editOffer(s.actualsReopen, s.showActuals))
	s.post("/offers/:offer/addenda", auth.Lead, s.withOffer(s.addendumStart))
	s.get("/offers/:offer/actuals/bookings", auth.Lead, s.withOffer(s.bookingsShow))
	s.upload("/offers/:offer/actuals/bookings/files", auth.Lead, maxImportUpload, s.withOffer(s.bookingsUpload))
	s.post("/offers/:offer/actuals/link", auth.Lead, s.withOffer(s.bookingsLink))
	s.get("/offers/:offer/actuals/bookings/matches", auth.Lead, s.withOffer(s.matchesShow))
	s.post("/offers/:offer/actuals/bookings/matches", auth.Lead, s.withOffer(s.matchesSave))

	s.postList("/offers/:offer/jobs", auth.Lead, editOffer(s.offerAddJobs, s.showSheet))
	s.postList("/offers/:offer/field/column", auth.Lead, editOffer(s.offerSetColumn, s.showSheet))
	for _, route := range []struct {
		path string
		edit offerEdit
	}{
		{"field", s.offerSetField},
		{"undo", s.offerUndo},
		{"redo", s.offerRedo},
		{"accept-all", s.offerAcceptAll},
		{"accept-moved", s.offerAcceptMoved},
		{"jobs/:job/:action", s.offerChangeJob},
		{"forgotten/:action", s.offerDecideForgotten},
		{"briefing/:action", s.offerDecideBriefing},
		{"evidence/:action", s.offerMarkEvidence},
	} {
		s.post("/offers/:offer/"+route.path, auth.Lead, editOffer(route.edit, s.showSheet))
	}
}

// offerOf loads the offer that the address names.
func (s *Server) offerOf(c echo.Context) (*offer.Offer, error) {
	id, err := pathID[offer.ID](c, "offer")
	if err != nil {
		return nil, err
	}
	return s.app.Offers.Get(ctx(c), id)
}

// withOffer gives a handler the offer that the address names.
func (s *Server) withOffer(handler func(echo.Context, *offer.Offer) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		o, err := s.offerOf(c)
		if err != nil {
			return err
		}
		return handler(c, o)
	}
}
