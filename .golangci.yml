version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    misspell:
      # Import formats and customer documents hold German and French words.
      mode: restricted
    depguard:
      rules:
        # Imports point inward: cmd → web → app → the rest → history, offer, stats.
        internal:
          files: ["**/internal/**"]
          deny:
            - { pkg: precedent/web, desc: imports point inward }
            - { pkg: precedent/views, desc: imports point inward }
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
        below-app:
          files: ["**/internal/**", "!**/internal/app/**"]
          deny:
            - { pkg: precedent/internal/app, desc: imports point inward }
        commands:
          files: ["**/cmd/**"]
          deny:
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
        web:
          files: ["**/web/**", "!$test"]
          deny:
            - { pkg: precedent/internal/store, desc: handlers go through app }
        views:
          files: ["**/views/**"]
          deny:
            - { pkg: precedent/web, desc: imports point inward }
            - { pkg: precedent/internal/store, desc: views do no I/O }
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
        estimating:
          files:
            - "**/internal/recommend/**"
            - "**/internal/similar/**"
            - "**/internal/backtest/**"
            - "**/internal/learn/**"
            - "**/internal/table/**"
            - "!$test"
          deny:
            - { pkg: database/sql, desc: estimates know no SQL }
            - { pkg: precedent/internal/store, desc: estimates know no SQL }
            - { pkg: net/http, desc: estimates know no HTTP }
            - { pkg: github.com/blevesearch, desc: estimates know no Bleve }
            - { pkg: precedent/internal/search, desc: estimates know no Bleve }
        core:
          files: ["**/internal/history/**", "**/internal/offer/**", "**/internal/stats/**", "!$test"]
          list-mode: lax
          allow: [precedent/internal/history, precedent/internal/fault, precedent/internal/stats, precedent/internal/offer]
          deny:
            - { pkg: precedent/, desc: the core imports nothing further out }
            - { pkg: database/sql, desc: the core knows no SQL }
            - { pkg: net/http, desc: the core knows no HTTP }
  exclusions:
    generated: strict
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
