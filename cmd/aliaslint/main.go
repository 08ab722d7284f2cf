// Aliaslint finds aliasing bugs in Kubernetes controllers.
//
// Run "aliaslint -help" for its flags and "aliaslint -list" for its rules.
package main

import (
	"os"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/cli"
)

func main() {
	os.Exit(cli.Main(analyzers.Rules()))
}
