// Package web serves the pages and the API.
package web

import (
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/sync/semaphore"

	"precedent/internal/app"
	"precedent/internal/auth"
	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/views/ui"
	"precedent/web/patch"
)

// Server is the application's HTTP handler.
type Server struct {
	app     *app.App
	options Options
	echo    *echo.Echo
	routes  []Route
	shown   *cache.Sized[*patch.Drawing]
	saving  sync.Mutex          // see saveUnlessChanged
	large   *semaphore.Weighted // see inTurn
	drawing *semaphore.Weighted // see fewAtOnce
}

// Route is an address and the least role that may use it.
type Route struct {
	Method string
	Path   string
	Role   auth.Role
}

// New returns the handler for an application.
func New(application *app.App, options Options) *Server {
	s := &Server{
		app: application, options: options, echo: echo.New(), shown: newShown(),
		large: semaphore.NewWeighted(largeAtOnce), drawing: semaphore.NewWeighted(documentsAtOnce),
	}
	s.echo.HTTPErrorHandler = s.showError
	s.echo.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{
		LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
			application.Config.Log.Error("panic", "error", err, "stack", string(stack))
			return err
		},
	}), s.frame)
	s.guard()

	s.get("/static/:name", auth.Anyone, staticShow)
	s.taskRoutes()
	s.accountRoutes()
	s.offerRoutes()
	s.salesRoutes()
	s.mailRoutes()
	s.answerRoutes()
	s.businessRoutes()
	s.historyRoutes()
	s.catalogueRoutes()
	s.importRoutes()
	s.connectionRoutes()
	s.accuracyRoutes()
	s.tableRoutes()
	s.planRoutes()
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Routes lists every route.
func (s *Server) Routes() []Route { return s.routes }

func (s *Server) get(path string, role auth.Role, handler echo.HandlerFunc) {
	s.route(Route{http.MethodGet, path, role}, handler)
}

func (s *Server) route(route Route, handler echo.HandlerFunc) {
	s.routes = append(s.routes, route)
	s.echo.Add(route.Method, route.Path, func(c echo.Context) error {
		switch role := actor(c).Role; {
		case role >= route.Role:
			return handler(c)
		case role == auth.Anyone:
			return fault.New(fault.Unauthorized, "Please sign in.")
		default:
			return fault.New(fault.Forbidden, "Your role does not allow this. An admin can change it.")
		}
	})
}

func (s *Server) frame(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		frame := ui.Frame{Path: c.Request().URL.Path, Demo: s.app.Config.Demo}
		c.SetRequest(c.Request().WithContext(ui.WithFrame(c.Request().Context(), frame)))
		return next(c)
	}
}
