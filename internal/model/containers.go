package model

import (
	"go/types"
	"slices"
	"strings"
)

const workqueue = "k8s.io/client-go/util/workqueue"

type (
	// Holds adds a value to a container, whose elements it is then among.
	Holds struct{ In, Value Ref }
	// Provides puts a value in a context.
	Provides struct{ Key, Value Ref }
	// Provided is the value that a context has under a key.
	Provided struct{ Key Ref }
)

func (Holds) effect()    {}
func (Provides) effect() {}
func (Provided) source() {}

// containers are the types that hand out what they have been given. Each is modelled as a list.
func containers() library {
	held := receiver.elems()
	holds := func(value int) Holds { return Holds{receiver, arg(value)} }

	r := rows{}
	r.add("sync.Map", "Store", holds(1))
	r.add("sync.Map", "LoadOrStore Swap", holds(1), Returns{held})
	r.add("sync.Map", "CompareAndSwap", holds(2))
	r.add("sync.Map", "Load LoadAndDelete", Returns{held})
	r.add("sync.Map", "Range", forEach(0, nil, held))
	for _, cell := range qualified("sync/atomic", "Pointer Value") {
		r.add(cell, "Store", holds(0))
		r.add(cell, "Swap", Returns{held}, holds(0))
		r.add(cell, "CompareAndSwap", holds(1))
		r.add(cell, "Load", Returns{held})
	}
	r.add("context", "WithValue", Provides{arg(1), arg(2)})
	r.add("context.Context", "Value", Returns{Provided{arg(0)}})

	for _, queue := range qualified(workqueue, "TypedInterface Typed Interface Type") {
		r.add(queue, "Add", holds(0))
		r.add(queue, "Get", Returns{held})
	}
	for _, generic := range []string{"Typed", ""} {
		r.add(workqueue+"."+generic+"DelayingInterface", "AddAfter", holds(0))
		r.add(workqueue+"."+generic+"RateLimitingInterface", "AddRateLimited", holds(0))
	}
	r.add(cachePkg+".FIFO", "Add Update AddIfNotPresent", holds(0))
	r.add(cachePkg+".FIFO", "Pop", Calls{Func: arg(0), Args: []Source{held}}, Returns{held})
	return library{funcs: r}
}

// IsContainer reports whether t is one of the libraries' types that can keep any object.
func IsContainer(t types.Type) bool {
	name := typeName(t)
	return slices.Contains([]string{"sync.Map", "sync/atomic.Pointer", "sync/atomic.Value", cachePkg + ".FIFO"}, name) ||
		strings.HasPrefix(name, workqueue)
}
