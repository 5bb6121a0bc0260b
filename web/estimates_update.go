package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/accuracy"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/views/accuracyview"
	"precedent/views/ui"
)

func (s *Server) estimatesShow(c echo.Context) error {
	running := s.taskUnderWay(weightsTask)
	settings, err := s.app.Accuracy.Estimating(ctx(c))
	if err != nil {
		return err
	}
	rounding, err := s.app.Offers.Rounding(ctx(c))
	if err != nil {
		return err
	}
	return render(c, accuracyview.EstimatesPage(settings, rounding, c.QueryParams().Has("saved"), running))
}

func (s *Server) estimatesSetMethod(c echo.Context) error {
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		settings, err := s.app.Accuracy.Estimating(ctx(c))
		if err != nil {
			return "", err
		}
		return ui.VersionOf(string(settings.Method)), nil
	}, func() error { return s.app.Accuracy.SetMethod(ctx(c), recommend.Method(c.FormValue("method"))) })
	if err != nil {
		return err
	}
	return redirect(c, "/settings/estimates?saved")
}

func (s *Server) estimatesSetRounding(c echo.Context) error {
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		rounding, err := s.app.Offers.Rounding(ctx(c))
		return ui.VersionOf(string(rounding)), err
	}, func() error { return s.app.Offers.SetRounding(ctx(c), offer.Rounding(c.FormValue("rounding"))) })
	if err != nil {
		return err
	}
	return redirect(c, "/settings/estimates?saved")
}

func (s *Server) estimatesLearn(c echo.Context) error {
	return s.runTask(c, weightsTask, "Learning the weights",
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			return "/settings/estimates", s.app.Accuracy.LearnWeights(ctx, progress)
		})
}

func (s *Server) estimatesUseWeights(c echo.Context) error {
	if err := s.app.Accuracy.UseWeights(ctx(c), accuracy.WeightChoice(c.FormValue("weights"))); err != nil {
		return err
	}
	return redirect(c, "/settings/estimates?saved")
}
