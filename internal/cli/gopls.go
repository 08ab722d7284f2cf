package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/aliaslint/aliaslint/internal/gopls"
)

const goplsUsage = `Build a gopls with aliaslint's rules inside, and print the settings that make an
editor use it. The gopls that you have stays as it is.

Usage:
  aliaslint gopls install [flags]
`

func installGopls(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "install" {
		return errors.New("the only gopls command is: aliaslint gopls install [flags]")
	}
	var request gopls.Request
	flags := flag.NewFlagSet("aliaslint gopls install", flag.ContinueOnError)
	flags.StringVar(&request.Source, "source", "", "take the rules from the aliaslint checkout in `dir`")
	flags.StringVar(&request.Version, "gopls", "", "gopls `version` (default: the newest that your Go can build)")
	flags.StringVar(&request.Output, "o", "", "write the binary to `file` (default: aliasgopls, where go install puts programs)")
	if err := parseFlags(flags, goplsUsage, args[1:]); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (see %s -help)", flags.Arg(0), flags.Name())
	}
	// Only a downloaded module has a checksum. A checkout may have a version too,
	// but no proxy need know it.
	if module := ownModule(); module.Sum != "" {
		request.Release = module.Version
	}
	build, err := gopls.Plan(ctx, request)
	if err != nil {
		return err
	}
	notef("building gopls %s; the first time takes a few minutes", build.Version())
	if err := build.Run(ctx); err != nil {
		return err
	}
	_, err = fmt.Print(build.EditorSettings())
	return err
}
