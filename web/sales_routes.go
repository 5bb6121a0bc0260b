package web

import "precedent/internal/auth"

func (s *Server) salesRoutes() {
	s.get("/settings", auth.Admin, s.firmShow)
	s.upload("/settings", auth.Admin, maxFirmForm, s.firmUpdate)
	s.get("/settings/logo", auth.Admin, s.firmLogo)
	s.get("/settings/texts", auth.Admin, s.blocksShow)
	s.postList("/settings/texts", auth.Admin, s.blocksUpdate)
	s.get("/settings/rates", auth.Admin, s.ratesShow)
	s.postList("/settings/rates", auth.Admin, s.ratesUpdate)

	s.get("/offers/:offer/price", auth.Reader, s.withOffer(s.priceShow))
	s.post("/offers/:offer/price/field", auth.Lead, editOffer(s.priceSetField, s.priceShow))
	s.postList("/offers/:offer/price/field/column", auth.Lead, editOffer(s.offerSetColumn, s.priceShow))
	s.post("/offers/:offer/price/cuts/:action", auth.Lead, editOffer(s.priceDecideCuts, s.priceShow))
	s.post("/offers/:offer/price/variants/:action", auth.Lead, editOffer(s.priceChangeVariants, s.priceShow))
	s.post("/offers/:offer/price/accept-all", auth.Lead, editOffer(s.offerAcceptAll, s.priceShow))
	s.post("/offers/:offer/price/undo", auth.Lead, editOffer(s.offerUndo, s.priceShow))
	s.post("/offers/:offer/price/redo", auth.Lead, editOffer(s.offerRedo, s.priceShow))

	s.get("/offers/:offer/send", auth.Reader, s.withOffer(s.sendingShow))
	s.post("/offers/:offer/send/field", auth.Lead, s.editSending(s.sendingSetField))
	s.post("/offers/:offer/send/usual", auth.Lead, s.editSending(s.sendingResetText))
	s.post("/offers/:offer/send/undo", auth.Lead, s.editSending(s.offerUndo))
	s.post("/offers/:offer/send/redo", auth.Lead, s.editSending(s.offerRedo))
	s.post("/offers/:offer/send", auth.Lead, s.withOffer(s.sendingUpdate))
	s.post("/offers/:offer/send/links", auth.Lead, s.withOffer(s.sendingMakeLink))
	s.post("/offers/:offer/send/links/:link/revoke", auth.Lead, s.withOffer(s.sendingRevokeLink))
	s.post("/replies/:reply/seen", auth.Lead, s.replyMarkSeen)
	s.get("/offers/:offer/preview/:format", auth.Reader, s.fewAtOnce(s.withOffer(s.revisionPreview)))
	s.get("/offers/:offer/revisions", auth.Reader, s.withOffer(s.revisionsCompare))
	s.get("/offers/:offer/revisions/:number/:format", auth.Reader, s.withOffer(s.revisionDownload))
}
