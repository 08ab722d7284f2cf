package model

import (
	"slices"
)

// forEach calls an operand for the elements of a collection, which may have none.
func forEach(operand int, args ...Source) Calls {
	return Calls{Func: arg(operand), Args: args, Perhaps: true}
}

// collections describes the packages slices, maps and iter. An iterator is modelled as a list of what it yields.
func collections() library {
	elements, inPlace := arg(0).elems(), Alters{arg(0).elems()}
	tests, orders := forEach(1, elements), forEach(1, elements, elements)

	r := rows{}
	r.add("slices", "Sort Reverse", inPlace)
	r.add("slices", "SortFunc SortStableFunc", orders, inPlace)
	r.add("slices", "Delete Compact Replace", inPlace, Returns{arg(0)})
	r.add("slices", "DeleteFunc", tests, inPlace, Returns{arg(0)})
	r.add("slices", "CompactFunc", orders, inPlace, Returns{arg(0)})
	r.add("slices", "ContainsFunc IndexFunc", tests)
	// Insert moves the elements up where they are if there is room, as there is in a decoded slice.
	r.add("slices", "Insert", inPlace, Returns{listOf(Either{elements, arg(2).elems()})})
	r.add("slices", "Clone Repeat All Backward Values Collect Sorted", Returns{cloneOf(arg(0))})
	r.add("slices", "SortedFunc SortedStableFunc", orders, Returns{cloneOf(arg(0))})
	r.add("slices", "AppendSeq", Returns{listOf(Either{elements, arg(1).elems()})})
	r.add("slices", "Chunk", Returns{listOf(arg(0))})
	r.add("slices", "Clip Grow", Returns{arg(0)})
	r.add("slices", "Concat", Returns{cloneOf(elements)})
	r.add("slices", "MaxFunc MinFunc", orders, Returns{elements})
	r.add("slices", "Equal EqualFunc", Compares{arg(0), arg(1)})
	r.add("maps", "Copy Insert", Assigns{elements, arg(1).elems()})
	r.add("maps", "DeleteFunc", forEach(1, nil, elements), inPlace)
	r.add("maps", "Clone All Values Collect", Returns{cloneOf(arg(0))})
	r.add("maps", "Equal EqualFunc", Compares{arg(0), arg(1)})
	for _, name := range slices.Concat(
		qualified("maps", "Clone Copy DeleteFunc Equal EqualFunc Values"),
		qualified("slices", "Clip Clone Compact CompactFunc ContainsFunc Delete DeleteFunc Equal EqualFunc Grow IndexFunc"),
		qualified("slices", "Insert MaxFunc MinFunc Replace Reverse Sort SortFunc SortStableFunc"),
	) {
		r["golang.org/x/exp/"+name] = r[name]
	}
	r.add("iter", "Pull Pull2", Returns{arg(0)})
	r.add("cmp", "Or", Returns{elements})
	return library{funcs: r}
}

// goroutines are taken to have run when they are started: code that depends on them waits first.
func goroutines() library {
	r := rows{}
	r.add("sync.Once", "Do", Calls{Func: arg(0)})
	r.add("sync", "OnceFunc OnceValue OnceValues", Returns{arg(0)})
	r.add("sync.WaitGroup", "Go", Calls{Func: arg(0)})
	r.add("golang.org/x/sync/errgroup.Group", "Go TryGo", Calls{Func: arg(0)})
	r.add(workqueue, "ParallelizeUntil", Calls{Func: arg(3)})
	return library{funcs: r}
}
