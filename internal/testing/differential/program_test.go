package differential

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
)

var (
	programCount = flag.Uint64("programs", 0, "how many programs each test generates, in place of its own number")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first program; the others count up from it")
)

// A family is the programs that work on one world.
type family struct {
	// observer is the package that runs a program, by its function Observe unless entry names another.
	observer, entry string
	// header imports what the programs may need.
	header   string
	generate func(*program)
}

// A shape says whether a program may have branches and loops.
type shape bool

const (
	straight  shape = false
	branching shape = true
)

// A pkg is one of the two packages that a program is spread over.
type pkg string

const (
	ownPackage   pkg = "own"
	otherPackage pkg = "other"
)

// A program is one function, with the helpers that it calls. It has one statement on a line.
type program struct {
	name     string
	shape    shape
	random   *rand.Rand
	function string
	helpers  map[pkg]string
	names    int
}

// sample returns count programs, unless a flag asks for another number.
func (f family) sample(shape shape, count uint64) []*program {
	var programs []*program
	for i := range cmp.Or(*programCount, count) {
		seed := *firstSeed + i
		p := &program{name: fmt.Sprint("P", seed), shape: shape, random: rand.New(rand.NewPCG(seed, 0)), helpers: map[pkg]string{}}
		f.generate(p)
		programs = append(programs, p)
	}
	return programs
}

func (p *program) newName() string {
	p.names++
	return fmt.Sprintf("%s_%d", p.name, p.names)
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
