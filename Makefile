.PHONY: build
build: node_modules/.package-lock.json
	npm run --silent build
	go build -o bin/bahi ./backend/cmd/bahi

node_modules/.package-lock.json: package-lock.json
	npm ci
