// Package drivers tests aliaslint inside the real programs that run it: go vet,
// golangci-lint, gopls, Neovim and pre-commit. Start it with the run script.
package drivers
