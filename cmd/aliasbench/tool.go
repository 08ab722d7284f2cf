//go:build unix

package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A tool is a checker that takes "./..." and exits with 1 if it has findings.
type tool struct {
	program    string
	args, env  []string
	peakMemory int64 // in bytes, of the largest process in any run so far
}

// A cost covers a process and its children.
type cost struct{ cpu, wall time.Duration }

func (t *tool) String() string {
	return strings.Join(append([]string{filepath.Base(t.program)}, t.args...), " ")
}

// locate makes the program's path absolute, as it will run in another folder.
func (t *tool) locate() error {
	path, err := exec.LookPath(t.program)
	if err != nil {
		return err
	}
	t.program, err = filepath.Abs(path)
	return err
}

func (t *tool) measure(ctx context.Context, dir string) (cost, error) {
	cmd := exec.CommandContext(ctx, t.program, slices.Concat(t.args, []string{"./..."})...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), t.env...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	state := cmd.ProcessState
	if err != nil && state.ExitCode() != 1 {
		return cost{}, fmt.Errorf("%s: %w\n%s", t, err, out)
	}
	t.peakMemory = max(t.peakMemory, residentBytes(state.SysUsage().(*syscall.Rusage)))
	return cost{cpu: state.UserTime() + state.SystemTime(), wall: wall}, nil
}

func residentBytes(usage *syscall.Rusage) int64 {
	size := int64(usage.Maxrss) //nolint:unconvert // it is an int32 on 32-bit systems
	if runtime.GOOS == "darwin" {
		return size
	}
	return size * 1024
}

func median(costs []cost) cost {
	middle := func(part func(cost) time.Duration) time.Duration {
		var times []time.Duration
		for _, c := range costs {
			times = append(times, part(c))
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	return cost{
		cpu:  middle(func(c cost) time.Duration { return c.cpu }),
		wall: middle(func(c cost) time.Duration { return c.wall }),
	}
}
