//go:build unix

// Aliasbench compares the time and memory that aliaslint, go vet and staticcheck
// take on a Go module. docs/performance.md gives the method.
//
// Usage:
//
//	aliasbench [flags] DIR
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

type options struct {
	module, root, edit     string
	aliaslint, staticcheck string
	runs                   int
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var opts options
	flags := flag.NewFlagSet("aliasbench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&opts.aliaslint, "aliaslint", "aliaslint", "the aliaslint `program`")
	flags.StringVar(&opts.staticcheck, "staticcheck", "staticcheck", "the staticcheck `program`")
	flags.StringVar(&opts.edit, "edit", "", "the `file` to edit, relative to DIR (default: the largest with a reconcile method)")
	flags.StringVar(&opts.root, "root", "", "the `folder` to copy, if the module needs files outside DIR")
	flags.IntVar(&opts.runs, "runs", 3, "take the median of this `number` of repeats and edits")
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: aliasbench [flags] DIR")
		flags.PrintDefaults()
	}
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() != 1 || opts.runs < 1 {
		flags.Usage()
		return 2
	}
	opts.module = flags.Arg(0)
	opts.root = cmp.Or(opts.root, opts.module)

	figures, err := benchmark(ctx, opts, stderr)
	if err != nil {
		fmt.Fprintln(stderr, "aliasbench:", err)
		return 2
	}
	figures.print(stdout)
	return 0
}
