VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
BUILD = CGO_ENABLED=0 go build -ldflags "-s -w -X main.version=$(VERSION)"
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: build run test floors bench generate pictures lint dist

# Builds ./precedent.
build:
	$(BUILD) -o precedent ./cmd/precedent

# Starts the demo and prints its address.
run: build
	./precedent demo

# Runs every test, and lists those that were skipped for want of Chromium, pdftotext, LibreOffice or ../shared.
test:
	@skipped=$$(mktemp); SKIPPED_LOG=$$skipped go test -timeout 30m ./...; status=$$?; sort $$skipped; rm $$skipped; exit $$status

# Scores ./precedent with the scripts in ../shared/bench, and fails below the floors in cmd/floors/floors.go.
# ONLY narrows it, as in ONLY=sip.
floors: build
	go run ./cmd/floors ../shared ./precedent $(ONLY)

# Times pages, commands and methods. BENCH narrows it, as in BENCH=Server/projects=100.
bench:
	go test -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 0 -p 1 ./...

# Turns views/*/*.templ into Go. Commit the result.
generate:
	go tool templ fmt views
	go tool templ generate -path views

# Walks docs/tour.md in Chromium, and takes its pictures anew. Commit the result.
pictures:
	go test ./web -run TestTheTour -tour-pictures

lint:
	go vet ./...
	golangci-lint run

# Packs dist/precedent-VERSION-OS-ARCH.tar.gz with the manual and the licences of everything built in.
dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; name=precedent-$(VERSION)-$$GOOS-$$GOARCH; echo $$name; \
		mkdir -p dist/$$name/licences; \
		$(BUILD) -trimpath -o dist/$$name/ ./cmd/precedent; \
		cp -R README.md CHANGELOG.md docs dist/$$name/; \
		cp static/*/*.LICENSE internal/document/fonts/*.LICENSE dist/$$name/licences/; \
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/precedent | sort -u | \
		while read -r module dir; do \
			find "$$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} + \
				> dist/$$name/licences/$$(echo $$module | tr / _).txt; \
		done; \
		tar -C dist -czf dist/$$name.tar.gz $$name; rm -r dist/$$name; \
	done
