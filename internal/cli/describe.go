package cli

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/aliaslint/aliaslint/internal/rule"
)

func printRules(rules rule.Set) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, r := range rules {
		checks := slices.Clone(r.Checks)
		for i, check := range checks {
			if !r.IsDefault(check) {
				checks[i] += " (off by default, runs only when named)"
			}
		}
		fmt.Fprintf(table, "%s\t%s\n\tchecks: %s\n", r.Name, r.Summary(), strings.Join(checks, ", "))
	}
	return table.Flush()
}

func printManual(rules rule.Set, name string) error {
	r, err := rules.Lookup(name)
	if err != nil {
		return fmt.Errorf("-explain: %w", err)
	}
	_, err = fmt.Print(r.Manual)
	return err
}

func printVersion() error {
	_, err := fmt.Println("aliaslint", ownModule().Version, runtime.Version())
	return err
}

// ownModule is the module that this binary was built from.
func ownModule() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main
	}
	return debug.Module{Version: "(devel)"}
}
