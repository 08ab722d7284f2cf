// Package cli is the aliaslint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A status is an exit status. The larger of two describes a run with both.
type status int

const (
	clean status = iota
	hasFindings
	incomplete
)

// Main runs the command with the process's arguments, and returns its exit status.
func Main(rules rule.Set) int {
	args := os.Args[1:]
	if calledByGoVet(args) {
		unitchecker.Main(rules.Analyzers()...) // exits
	}

	paceCollector()

	// Catching the signal lets a file that is being replaced be finished. A
	// second one ends the process at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	result, err := run(ctx, rules, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return int(clean)
	case ctx.Err() != nil:
		notef("interrupted")
		return int(incomplete)
	case err != nil:
		fmt.Fprintln(os.Stderr, "aliaslint:", strings.TrimSpace(err.Error()))
		return int(incomplete)
	}
	return int(result)
}

// calledByGoVet recognises the three calls that go vet and go fix make to a tool.
func calledByGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return filepath.Base(last) == "vet.cfg" || len(args) == 1 && (last == "-V=full" || last == "-flags")
}

func run(ctx context.Context, rules rule.Set, args []string) (status, error) {
	if len(args) > 0 && args[0] == "gopls" {
		return clean, installGopls(ctx, args[1:])
	}
	opts, err := parseOptions(rules, args)
	switch {
	case err != nil:
		return incomplete, err
	case opts.version:
		return clean, printVersion()
	case opts.list:
		return clean, printRules(rules)
	case opts.explain != "":
		return clean, printManual(rules, opts.explain)
	}
	c, err := newChecker(ctx, rules, opts)
	if err != nil {
		return incomplete, err
	}
	switch {
	case opts.why.File != "":
		return c.explain(ctx)
	case opts.writeBaseline != "":
		return c.recordBaseline(ctx)
	case opts.pruneBaseline != "":
		return c.pruneStale(ctx)
	case opts.diff:
		return c.printFixes(ctx)
	case opts.fix:
		return c.applyFixes(ctx)
	default:
		return c.check(ctx)
	}
}

// notef writes one line to standard error.
func notef(format string, args ...any) {
	message := strings.NewReplacer("\n\t", " ", "\n", " ").Replace(fmt.Sprintf(format, args...))
	fmt.Fprintln(os.Stderr, "aliaslint:", output.OneLine(message))
}

func count(n int, noun string) string { return output.Count(n, noun) }
