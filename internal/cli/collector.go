package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	gcPercent   = 200
	memoryGoal  = 850 << 20 // keeps the process under 1 GB
	minHeadroom = 0.4       // of the live heap; with less, the collector would run without pause
)

// paceCollector trades memory for time while the heap is small, and time for
// memory near the goal. Settings in the environment stand.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(gcPercent)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range time.Tick(100 * time.Millisecond) {
			metrics.Read(live)
			debug.SetMemoryLimit(max(memoryGoal, int64(float64(live[0].Value.Uint64())*(1+minHeadroom))))
		}
	}()
}
