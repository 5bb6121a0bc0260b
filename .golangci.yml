version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - importas
    - misspell
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    importas:
      no-unaliased: true
      alias:
        - { pkg: precedent/internal/app/history, alias: apphistory }
        - { pkg: precedent/internal/app/catalogue, alias: appcatalogue }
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
        # An area imports only the areas listed for it, all of which stand above it here. None imports app itself.
        area-background:
          files: ["**/internal/app/background/**"]
          deny: &other-areas
            - { pkg: precedent/internal/app, desc: list the areas that this one depends on }
        area-ledger:
          files: ["**/internal/app/ledger/**"]
          deny: *other-areas
        area-outbox:
          files: ["**/internal/app/outbox/**"]
          deny: *other-areas
        area-requests:
          files: ["**/internal/app/requests/**"]
          deny: *other-areas
        area-backups:
          files: ["**/internal/app/backups/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/background]
        area-snapshot:
          files: ["**/internal/app/snapshot/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/background]
        area-accounts:
          files: ["**/internal/app/accounts/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/snapshot]
        area-history:
          files: ["**/internal/app/history/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/ledger, precedent/internal/app/snapshot]
        area-catalogue:
          files: ["**/internal/app/catalogue/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/ledger, precedent/internal/app/snapshot]
        area-sources:
          files: ["**/internal/app/sources/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/background, precedent/internal/app/ledger, precedent/internal/app/snapshot]
        area-connections:
          files: ["**/internal/app/connections/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/ledger, precedent/internal/app/snapshot]
        area-advice:
          files: ["**/internal/app/advice/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/accounts, precedent/internal/app/snapshot]
        area-accuracy:
          files: ["**/internal/app/accuracy/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/advice, precedent/internal/app/snapshot]
        area-tables:
          files: ["**/internal/app/tables/**"]
          list-mode: lax
          deny: *other-areas
          allow:
            - precedent/internal/app/advice
            - precedent/internal/app/background
            - precedent/internal/app/snapshot
        area-offers:
          files: ["**/internal/app/offers/**"]
          list-mode: lax
          deny: *other-areas
          allow:
            - precedent/internal/app/accounts
            - precedent/internal/app/advice
            - precedent/internal/app/ledger
            - precedent/internal/app/snapshot
            - precedent/internal/app/sources
        area-sales:
          files: ["**/internal/app/sales/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/offers, precedent/internal/app/outbox]
        area-running:
          files: ["**/internal/app/running/**"]
          list-mode: lax
          deny: *other-areas
          allow: [precedent/internal/app/offers, precedent/internal/app/sales, precedent/internal/app/snapshot]
        area-business:
          files: ["**/internal/app/business/**"]
          list-mode: lax
          deny: *other-areas
          allow:
            - precedent/internal/app/offers
            - precedent/internal/app/running
            - precedent/internal/app/sales
            - precedent/internal/app/snapshot
        area-demo:
          files: ["**/internal/app/demo/**"]
          list-mode: lax
          deny: *other-areas
          allow:
            - precedent/internal/app/accounts
            - precedent/internal/app/offers
            - precedent/internal/app/sales
            - precedent/internal/app/snapshot
            - precedent/internal/app/sources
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
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
            - { pkg: precedent/internal/app$, desc: views are given values and not the application }
            - { pkg: precedent/internal/store, desc: views do no I/O }
            - { pkg: database/sql, desc: views do no I/O }
            - { pkg: net/http, desc: views do no I/O }
            - { pkg: os, desc: views do no I/O }
            - { pkg: encoding/, desc: views parse nothing }
            - { pkg: precedent/internal/sheet, desc: views parse nothing }
            - { pkg: precedent/internal/recommend/, desc: views know no methods }
            - { pkg: precedent/internal/learn, desc: views know no methods }
        views-importer:
          files: ["**/views/**", "!**/views/sourceview/**"]
          deny:
            - { pkg: precedent/internal/importer, desc: only the import pages show what was read from a file }
        views-shared:
          files: ["**/views/ui/**"]
          deny:
            - { pkg: precedent/views/, desc: shared parts know no area }
            - { pkg: precedent/internal/app, desc: shared parts know no area }
        table-front:
          files: ["**/cmd/**", "**/web/**", "**/views/**", "!$test"]
          list-mode: lax
          allow: [precedent/internal/table/analysis]
          deny: &table-methods
            - { pkg: precedent/internal/table/, desc: whole-project methods are reached through table/analysis }
        table-front-for-areas:
          files: ["**/internal/app/**", "!$test"]
          list-mode: lax
          allow: [precedent/internal/table/analysis, precedent/internal/table/firm]
          deny: *table-methods
        figures:
          files: ["!**/internal/words/**", "!$test"]
          deny:
            - { pkg: github.com/dustin/go-humanize, desc: package words writes figures }
        cache:
          files: ["!**/internal/cache/**"]
          deny:
            - { pkg: github.com/hashicorp/golang-lru, desc: use package cache }
        store:
          files: ["**/internal/store/**", "!$test"]
          list-mode: lax
          allow:
            - precedent/internal/auth
            - precedent/internal/curation
            - precedent/internal/fault
            - precedent/internal/history
            - precedent/internal/mail
            - precedent/internal/offer
            - precedent/internal/price
            - precedent/internal/service
            - precedent/internal/source
          deny:
            - { pkg: precedent/, desc: the store imports only the domain }
        gob:
          files: ["!**/internal/upgrade/**"]
          deny:
            - { pkg: encoding/gob, desc: only the conversion of format 1 knows gob }
        counting:
          files: ["**/internal/consolidate/**", "**/internal/reconcile/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: counting knows no SQL }
            - { pkg: precedent/internal/store, desc: counting knows no SQL }
        estimating:
          files:
            - "**/internal/recommend/**"
            - "**/internal/similar/**"
            - "**/internal/briefing/**"
            - "**/internal/backtest/**"
            - "**/internal/forecast/**"
            - "**/internal/learn/**"
            - "**/internal/table/**"
            - "!$test"
          deny:
            - { pkg: database/sql, desc: estimates know no SQL }
            - { pkg: precedent/internal/store, desc: estimates know no SQL }
            - { pkg: net/http, desc: estimates know no HTTP }
            - { pkg: github.com/blevesearch, desc: estimates know no Bleve }
            - { pkg: precedent/internal/search, desc: estimates know no Bleve }
        service:
          files: ["**/internal/service/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - precedent/data/catalogue
            - precedent/internal/curation
            - precedent/internal/fault
            - precedent/internal/history
            - precedent/internal/offer
            - precedent/internal/stats
        core:
          files:
            - "**/internal/curation/**"
            - "**/internal/history/**"
            - "**/internal/offer/**"
            - "**/internal/source/**"
            - "**/internal/stats/**"
            - "!$test"
          list-mode: lax
          allow:
            - precedent/internal/fault
            - precedent/internal/history
            - precedent/internal/offer
            - precedent/internal/stats
            - precedent/internal/words
          deny:
            - { pkg: precedent/, desc: the core imports nothing further out }
            - { pkg: database/sql, desc: the core knows no SQL }
            - { pkg: net/http, desc: the core knows no HTTP }
  exclusions:
    # The rules on imports must reach the templates, so generated files are spared only the other linters.
    generated: disable
    rules:
      - path: _templ\.go$
        linters: [errcheck, errorlint, gocritic, ineffassign, misspell, nilerr, revive, staticcheck, unconvert, unparam, wastedassign]
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
