//go:build unix

package main

import (
	"fmt"
	"io"
	"time"
)

// The targets.
const (
	coldShare   = 1.0 / 35 // of go vet's CPU time
	repeatShare = 0.6      // of staticcheck's
	editShare   = 0.4      // likewise
	memoryLimit = 0.8      // in gigabytes
)

const gigabyte = 1e9

// print writes a Markdown table.
func (f figures) print(w io.Writer) {
	fmt.Fprintln(w, "| Case | aliaslint | Against | Ratio | Target | Met |")
	fmt.Fprintln(w, "|---|---|---|---|---|---|")
	printTimes(w, "Empty caches, CPU", f.cold.ours.cpu, "go vet", f.cold.theirs.cpu, coldShare)
	printTimes(w, "Nothing changed, CPU", f.repeat.ours.cpu, "staticcheck", f.repeat.theirs.cpu, repeatShare)
	printTimes(w, "Nothing changed, elapsed", f.repeat.ours.wall, "staticcheck", f.repeat.theirs.wall, 1)
	printTimes(w, "After an edit, CPU", f.edit.ours.cpu, "staticcheck", f.edit.theirs.cpu, editShare)
	printTimes(w, "After an edit, elapsed", f.edit.ours.wall, "staticcheck", f.edit.theirs.wall, 1)
	memory := float64(f.peakMemory) / gigabyte
	printRow(w, "Peak memory", fmt.Sprintf("%.2f GB", memory), fmt.Sprintf("%.1f GB", memoryLimit), memory/memoryLimit, 1)
	fmt.Fprintf(w, "\nThe edited file is `%s`.\n", f.editedFile)
}

func printTimes(w io.Writer, title string, ours time.Duration, rival string, theirs time.Duration, target float64) {
	printRow(w, title, fmt.Sprintf("%.1f s", ours.Seconds()), fmt.Sprintf("%s, %.1f s", rival, theirs.Seconds()),
		ours.Seconds()/theirs.Seconds(), target)
}

func printRow(w io.Writer, title, ours, against string, ratio, target float64) {
	met := "no"
	if ratio <= target {
		met = "yes"
	}
	fmt.Fprintf(w, "| %s | %s | %s | %.3f | %.3f | %s |\n", title, ours, against, ratio, target, met)
}
