VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

.PHONY: build run test generate lint

build: ## Build ./precedent
	$(BUILD) -o precedent ./cmd/precedent

run: build ## Start the demo
	./precedent demo

test: ## Run every test
	go test ./...

generate: ## Turn views/*.templ into Go
	go tool templ fmt views
	go tool templ generate -path views

lint: ## Run go vet and golangci-lint
	go vet ./...
	golangci-lint run
