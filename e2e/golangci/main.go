// Golangci is golangci-lint with the aliaslint plugin. It is the program that
// "golangci-lint custom" makes, built from modules instead of a git clone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/aliaslint/aliaslint/plugin"
)

func main() {
	// With any other version, cached results would outlive a change to the plugin.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
