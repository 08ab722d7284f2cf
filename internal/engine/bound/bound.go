// Package bound holds every number that limits the engine's work.
//
// Past a Bound the engine goes on with less detail: it widens, so that cached
// memory is still cached, and notes a gap. Past a Limit it gives a function up.
// docs/architecture.md lists both, and a test keeps the two in step.
package bound

import "fmt"

// Bounds on locations and values.
const (
	PathSteps    = 32   // from a root to a location
	PathElements = 5    // lists and maps on one path
	Alternatives = 12   // of one value
	KeptPlaces   = 8    // in one holder that lead to the cache, and new objects on the way
	HolderDepth  = 4    // steps from a parameter to a function, and from new memory to its holder
	ValueNesting = 12   // structs within structs
	ValueFields  = 1000 // assigned, at any depth
)

// Bounds on conditions.
const (
	SharedConditions = 24 // that the callers of one function can decide
	RecentConditions = 12 // remembered of a long run of branches
	ConditionDepth   = 8  // operators in an expression that is recognised again
	WaysIntoNode     = 4  // that a search tells apart
	DecidingBranches = 32 // back from a statement, in which its reasons are looked for
)

// Bounds on repetition.
const (
	DeepeningRounds  = 3   // of a loop, that may nest a value deeper
	LoopRounds       = 6   // each time a loop is entered
	CachedLoopRounds = 200 // in a function that has met a cached object
	DetailedRounds   = 2   // of a cycle of functions, that look for deep effects
	CycleRounds      = 8
	Implementations  = 24 // of a method or a function value, followed one by one
	NestedCallbacks  = 10
	OutlineSteps     = 5         // of a store that a call within a cycle applies
	DetailedSteps    = 3_000_000 // of the Steps, before calls are applied in outline
)

// Bounds on a summary.
const (
	Writes          = 400  // distinct locations
	WritesOfParam   = 100  // that each parameter keeps, however many there are
	WritesOfRoot    = 8    // likewise, of any other root
	Keys            = 16   // distinct map keys and condition types of one location
	Reads           = 160  // distinct locations
	Escapes         = 16   // distinct locations
	SuppliedSteps   = 2    // from a parameter to a function whose call is left to the caller
	NewObjectSteps  = 3    // of a write to an object that the function has made
	OpenCalls       = 32   // left to the caller
	Landmarks       = 160  // requests, snapshots and comparisons, kept in order
	OrderedEvents   = 3000 // of all kinds
	NewObjects      = 16   // of each sort, that are told apart
	Likenesses      = 32   // objects that each stand for many
	NewAlternatives = 4    // new objects that one value may point to
	Stores          = 64   // into the caller's memory
	SummaryFields   = 256  // assigned, in all values
	EnclosedSize    = 8000 // locations and events of the closures that it hands out
)

// Limits on one function.
const (
	Instructions = 250_000
	Blocks       = 20_000
	Steps        = 20_000_000 // instructions, summary entries, steps along paths and joined alternatives
	EventPairs   = 20_000_000 // requests, snapshots and comparisons, times all events
	CacheWrites  = 500        // statements
)

// A Reached names a bound that has cost detail, for the note of a gap. The zero
// Reached is none.
type Reached uint8

// The bounds that can hide where an object goes.
const (
	OnAlternatives Reached = iota + 1
	OnValueSize
	OnLoopRounds
	OnCycleRounds
	OnImplementations
	OnNestedCallbacks
	OnOpenCalls
	OnOrder
	OnSummaryMemory
	OnSteps
)

func (r Reached) String() string {
	return map[Reached]string{
		OnAlternatives:    fmt.Sprintf("a value has over %d alternatives", Alternatives),
		OnValueSize:       fmt.Sprintf("a value nests over %d deep or has over %d assigned fields", ValueNesting, ValueFields),
		OnLoopRounds:      fmt.Sprintf("a loop still changes memory after %d rounds", LoopRounds),
		OnCycleRounds:     fmt.Sprintf("a cycle of functions still grows after %d rounds", CycleRounds),
		OnImplementations: fmt.Sprintf("a call has over %d possible targets", Implementations),
		OnNestedCallbacks: fmt.Sprintf("callbacks nest over %d deep", NestedCallbacks),
		OnOpenCalls:       fmt.Sprintf("a function makes over %d calls of functions that it is given", OpenCalls),
		OnOrder:           fmt.Sprintf("a function has over %d requests and copies, or %d events, to keep in order", Landmarks, OrderedEvents),
		OnSummaryMemory:   "a function builds more memory than its summary holds",
		OnSteps:           fmt.Sprintf("a function takes over %d steps to interpret", DetailedSteps),
	}[r]
}
