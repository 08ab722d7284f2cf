package query

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A role is what a piece of code may do in a closed scene. Each allows less than the one before.
type role int

const (
	acts      role = iota // the function itself, which makes the requests
	helps                 // its helper, which may change the object
	prepares              // a caller before the call, which may Get the object and read it
	concludes             // a caller after the call, which leaves the object alone
)

// A visit is the way to an instruction of a scene.
type visit struct {
	role    role
	site    ssa.Instruction // of the function itself
	entered []*ssa.Function
}

// walk admits instructions of fn that run once, on one object at most.
func (s *Scene) walk(v visit, fn *ssa.Function, instrs []ssa.Instruction) {
	objects := 0
	for _, param := range fn.Params {
		if isObjectParameter(param) {
			objects++
		}
		s.openIf(objects > 1 || len(*param.Referrers()) > 0 && !isObjectParameter(param) && !isInert(param.Type()) && !isHolder(param),
			"what the caller passes as "+param.Name(), param.Pos())
	}
	s.openIf(hasGoto(fn), "the goto in the function", fn.Pos())
	v.entered = append(slices.Clip(v.entered), fn)
	layout := ssax.NewLayout(fn)
	for _, instr := range instrs {
		if s.Opening != nil {
			return
		}
		if v.role == acts {
			v.site = instr
		}
		s.openIf(layout.Loop(instr.Block()) != nil, "the loop", PosOf(instr))
		s.openIf(usesGlobalMemory(instr), "the package-level variable", PosOf(instr))
		s.openIf(readsState(instr), "code that sets the variable which is read", PosOf(instr))
		if call, ok := instr.(*ssa.Call); ok {
			s.openIf(!s.admitsCall(v, call), "the call", call.Pos())
		} else {
			s.openIf(!s.admits(v, instr), "the statement", PosOf(instr))
		}
	}
}

// hasGoto reports whether control may pass by a statement that an edit inserts.
func hasGoto(fn *ssa.Function) bool {
	return fn.Syntax() != nil && slices.ContainsFunc(slices.Collect(ast.Preorder(fn.Syntax())), func(node ast.Node) bool {
		jump, ok := node.(*ast.BranchStmt)
		return ok && jump.Tok == token.GOTO
	})
}

// admits lists the instructions other than calls. Closures, goroutines, channels and deferred calls are not among them.
func (s *Scene) admits(v visit, instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.ChangeInterface, *ssa.ChangeType,
		*ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.Extract, *ssa.Jump:
		return true
	case *ssa.MakeInterface:
		return model.IsObject(instr.X.Type()) || !hasOwnMethods(instr.X.Type())
	case *ssa.If, *ssa.Convert:
		return s.noteReads(v, operandsOf(instr)...)
	case *ssa.Phi, *ssa.Return:
		return s.noteKept(v, operandsOf(instr)...)
	case *ssa.Lookup:
		return s.noteReads(v, instr.Index)
	case *ssa.FieldAddr:
		return !isHolder(instr.X) || isInert(ssax.FieldOf(instr).Type()) && !slices.ContainsFunc(*instr.Referrers(), isNoLoad)
	case *ssa.UnOp:
		return instr.Op == token.MUL || instr.Op != token.ARROW && s.noteReads(v, instr.X)
	case *ssa.BinOp:
		if ssax.IsZero(instr.Y) && ssax.Is[*types.Map](instr.X.Type()) {
			return true
		}
		_, isPart := fieldIn(instr.X)
		isNilTest := isPart && ssax.IsZero(instr.Y) && !model.IsObject(instr.X.Type())
		return (isNilTest || isValue(instr.X.Type())) && s.noteReads(v, instr.X, instr.Y)
	case *ssa.Store:
		return s.admitsWrite(v, instr.Addr, instr.Val) && s.noteKept(v, instr.Val)
	case *ssa.MapUpdate:
		return s.admitsWrite(v, instr.Map, instr.Value) && s.noteKept(v, instr.Key, instr.Value)
	}
	return false
}

// hasOwnMethods reports whether a library that gets a t in an interface may run the user's code, as fmt does with a String method.
func hasOwnMethods(t types.Type) bool {
	return slices.ContainsFunc(slices.Collect(types.NewMethodSet(t).Methods()), func(method *types.Selection) bool {
		return method.Obj().Pkg() != nil && !model.IsWellKnown(method.Obj().Pkg().Path()) && !model.IsLog(t)
	})
}

// admitsWrite refuses to have the object kept, or two of its fields share memory.
func (s *Scene) admitsWrite(v visit, addr, value ssa.Value) bool {
	to, isOfObject := fieldIn(addr)
	if isOfObject {
		s.written = append(s.written, to)
	}
	from, _ := fieldIn(value)
	isShared := len(to) > 0 && len(from) > 0 && !isValue(value.Type()) && !slices.Equal(from, to)
	return mayWrite(v, addr) && !pointsToObject(value) && !isShared
}

func pointsToObject(v ssa.Value) bool {
	t := ssax.Unboxed(v).Type()
	return model.IsObject(t) && !ssax.Is[*types.Struct](t)
}

// mayWrite keeps callers to their own variables and to the object's name.
func mayWrite(v visit, addr ssa.Value) bool {
	field, isOfObject := fieldIn(addr)
	for parentOf(addr) != nil && ssax.Loaded(addr) == nil {
		addr = parentOf(addr)
	}
	_, isOwn := addr.(*ssa.Alloc)
	return v.role <= helps || isOwn && (!isOfObject || model.IsName(field))
}

// usesGlobalMemory reports whether an instruction does more with a package-level variable of the user's than to read an inert value.
func usesGlobalMemory(instr ssa.Instruction) bool {
	if v, ok := instr.(ssa.Value); ok && parentOf(v) != nil {
		return false
	}
	return slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool {
		global, ok := baseOf(v).(*ssa.Global)
		return ok && !isInert(ssax.Unboxed(v).Type()) && !model.IsWellKnown(global.Pkg.Pkg.Path())
	})
}

// readsState reports whether an instruction takes data from the receiver or from a package-level
// variable of the user's. That may differ in each round, while a client, a logger or an error does not.
func readsState(instr ssa.Instruction) bool {
	v, ok := instr.(ssa.Value)
	if !ok || ssax.Loaded(v) == nil || !isValue(v.Type()) || types.IsInterface(v.Type()) || model.IsLog(v.Type()) {
		return false
	}
	global, isGlobal := baseOf(v).(*ssa.Global)
	return isHolder(baseOf(v)) || isGlobal && !model.IsWellKnown(global.Pkg.Pkg.Path())
}

// admitsCall lists the calls.
func (s *Scene) admitsCall(v visit, call *ssa.Call) bool {
	callee, operands := ssax.Callee(call.Common()), ssax.Operands(call.Common())
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		return (builtin.Name() == "len" || v.role <= helps && (builtin.Name() == "append" || builtin.Name() == "delete")) && s.noteReads(v, operands...)
	}
	if callee == nil {
		return s.admitsCallback(v, call)
	}
	if use, field := model.UseBy(callee); use != model.Unlisted {
		if model.StampsTime(callee) {
			s.stamps = append(s.stamps, call)
		}
		return s.admitsUse(v, call, use, field)
	}
	switch helper := bodyOf(call.Call.Value); {
	case helper != nil:
		inner := visit{max(v.role, helps), v.site, v.entered}
		if slices.Contains(v.entered, helper) {
			return false
		}
		s.walk(inner, helper, Body(helper))
		return s.noteReads(v, operands...)
	case model.IsDefaulter(callee) && !call.Call.IsInvoke():
		return v.role <= helps && s.calls.OnlyFillsSpec(callee)
	case call.Call.IsInvoke() && callee.Pkg() != nil && !isValue(call.Call.Value.Type()):
		return s.admitsClientCall(v, call, callee)
	}
	if !isLibraryCall(call.Common()) || !model.KeepsToValues(callee) || spellsError(call) {
		s.noteUnknown(call)
	}
	isQuiet := isLibraryCall(call.Common()) || v.role <= helps && !s.calls.ReadsCache(call) &&
		!slices.ContainsFunc(s.Events, func(e *timeline.Event) bool { return e.Site == call && e.Kind != timeline.Read })
	return isQuiet && areValues(operands) && (isValue(call.Type()) || model.ReturnsPointerTo(callee)) && s.noteReads(v, operands...)
}

func (s *Scene) noteUnknown(call *ssa.Call) { s.Unknown = cmp.Or(s.Unknown, call.Pos()) }

// spellsError reports whether a call makes a string of an error, which may read differently in each round.
func spellsError(call *ssa.Call) bool {
	isError := func(v ssa.Value) bool { return ssax.IsError(v.Type()) || ssax.IsError(ssax.Unboxed(v).Type()) }
	return ssax.Is[*types.Basic](call.Type()) && !ssax.IsBool(call.Type()) && slices.ContainsFunc(ssax.Operands(call.Common()), func(operand ssa.Value) bool {
		return isError(operand) || slices.ContainsFunc(ssax.Listed(operand), isError)
	})
}

// noteClocks takes a call that records the time of a change for a clock, if
// another write may undo the change. It then records a new time in each round.
func (s *Scene) noteClocks() {
	for _, stamp := range s.stamps {
		if conditions, _ := fieldIn(stamp.Call.Args[0]); len(s.stamps) > 1 || slices.ContainsFunc(s.written, conditions.Overlaps) {
			s.noteUnknown(stamp)
		}
	}
}

// admitsUse admits one of the library functions that may be given an object.
func (s *Scene) admitsUse(v visit, call *ssa.Call, use model.Use, field access.Field) bool {
	operands := ssax.Operands(call.Common())
	switch {
	case v.role > helps && use != model.Looks && !isValue(call.Type()), v.role > helps && use == model.Changes:
		return false
	case use == model.Changes && len(*call.Referrers()) == 0:
		return s.noteKept(v, operands[1:]...)
	case field != nil:
		s.reads = append(s.reads, read{field, v.site, !isValue(call.Type()) && !model.IsUnstructured(operands[0].Type())})
		return (v.role != concludes || model.IsName(field)) && s.noteReads(v, operands[1:]...)
	case use == model.Looks && slices.ContainsFunc(operands, func(operand ssa.Value) bool { return model.IsObject(ssax.Unboxed(operand).Type()) }):
		s.reads = append(s.reads, read{site: v.site})
		return v.role != concludes
	}
	return s.noteReads(v, operands...)
}

// admitsClientCall admits a request without options, a lister's Get, and the calls that lead to their receivers.
func (s *Scene) admitsClientCall(v visit, call *ssa.Call, method *types.Func) bool {
	args, results := call.Call.Args, method.Signature().Results()
	switch verb := verbOf(call); {
	case s.mayRunOwnCode(method):
		s.openIf(true, "a client or a lister of your own that gets the call", call.Pos())
		return false
	case verb != 0:
		last := args[len(args)-1]
		hasNoOptions := ssax.IsZero(last) || !method.Signature().Variadic() && (model.IsObject(last.Type()) || types.IsInterface(last.Type()))
		return hasNoOptions && (v.role == acts && s.usesOneClient(call) || v.role == prepares && verb == model.Get && len(v.entered) == 1)
	case model.ReturnsCached(method):
		s.CacheReads = append(s.CacheReads, call)
		return v.role == acts && areValues(args) && model.ReturnsObject(method.Signature())
	}
	return results.Len() == 1 && types.IsInterface(results.At(0).Type()) && isInert(call.Type()) && !isValue(call.Type()) && areValues(args) && s.noteReads(v, args...)
}

// usesOneClient reports whether a request starts from the same parameter or field as the earlier ones, and so goes to the same cluster.
func (s *Scene) usesOneClient(request *ssa.Call) bool {
	client := request.Call.Value
	for call, ok := client.(*ssa.Call); ok && call.Call.IsInvoke(); call, ok = client.(*ssa.Call) {
		client = call.Call.Value
	}
	s.client = cmp.Or(s.client, client)
	return client == s.client || s.Values[client].Meets(s.Values[s.client])
}

// admitsCallback admits a supplied function where it cannot get at the object, and finds the server as it did before any edit.
func (s *Scene) admitsCallback(v visit, call *ssa.Call) bool {
	if call.Call.Signature().Results().Len() > 0 {
		s.noteUnknown(call)
	}
	s.Callbacks = append(s.Callbacks, call)
	return v.role == acts && !s.IsGiven && !s.MeetsCache && len(s.calls.Targets(call.Common())) == 0 && areValues(call.Call.Args) && isValue(call.Type()) &&
		!slices.ContainsFunc(s.Saves, func(save *timeline.Event) bool { return s.Layout.Leads(save.Site, call) }) && s.noteReads(v, call.Call.Args...)
}

// noteReads records the fields that the values are taken from, and reports whether the role allows that.
func (s *Scene) noteReads(v visit, values ...ssa.Value) bool {
	for _, value := range values {
		if field, _ := fieldIn(value); len(field) > 0 {
			if s.reads = append(s.reads, read{field: field, site: v.site}); v.role == concludes && !model.IsName(field) {
				return false
			}
		}
	}
	return true
}

// noteKept is noteReads for values that go on under another name.
func (s *Scene) noteKept(v visit, values ...ssa.Value) bool {
	for _, value := range values {
		if field, _ := fieldIn(value); len(field) > 0 && !isValue(value.Type()) {
			s.reads = append(s.reads, read{field, v.site, true})
		}
	}
	return s.noteReads(v, values...)
}

// fieldIn returns the field of an API object that v is, or points to. It is empty for a whole object.
func fieldIn(v ssa.Value) (access.Field, bool) {
	var step access.Step
	switch v := v.(type) {
	case *ssa.FieldAddr:
		step = access.Step(ssax.FieldOf(v).Name())
	case *ssa.Field:
		step = access.Step(ssax.StructField(v.X.Type(), v.Field).Name())
	case *ssa.IndexAddr, *ssa.Index, *ssa.Lookup:
		step = access.Elem
	}
	if isObject := model.IsObject(v.Type()); isObject || parentOf(v) == nil {
		return nil, isObject
	}
	field, ok := fieldIn(parentOf(v))
	if ok && step != "" {
		field = append(slices.Clip(field), step)
	}
	return field, ok
}

// parentOf returns the value that v selects from, follows or boxes, or nil.
func parentOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Slice, *ssa.Extract, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		return operandsOf(v.(ssa.Instruction))[0]
	}
	return ssax.Loaded(v)
}

func baseOf(v ssa.Value) ssa.Value {
	for parentOf(v) != nil {
		v = parentOf(v)
	}
	return v
}

// verbOf returns the verb of the request that a call of a client's method makes, or zero.
func verbOf(call *ssa.Call) model.Verb {
	if !call.Call.IsInvoke() {
		return 0
	}
	return model.VerbOf(call.Call.Method)
}

func isNoLoad(instr ssa.Instruction) bool {
	load, ok := instr.(*ssa.UnOp)
	return !ok || load.Op != token.MUL
}

func isObjectParameter(param *ssa.Parameter) bool {
	return model.IsObject(param.Type()) && len(*param.Referrers()) > 0
}

// isHolder reports whether v is a pointer receiver other than an object, as a reconciler is. Only its inert fields may be used.
func isHolder(v ssa.Value) bool {
	param, ok := v.(*ssa.Parameter)
	return ok && param.Parent().Signature.Recv() != nil && param == param.Parent().Params[0] && !model.IsObject(v.Type()) &&
		ssax.Is[*types.Pointer](v.Type()) && ssax.Is[*types.Struct](ssax.Indirect(v.Type())) &&
		!slices.ContainsFunc(*param.Referrers(), func(user ssa.Instruction) bool {
			call, isCall := user.(*ssa.Call)
			_, isField := user.(*ssa.FieldAddr)
			return !isField && (!isCall || bodyOf(call.Call.Value) == nil)
		})
}

// isValue reports whether a t leads to no object and no client: scalars and structs of them, times, errors, contexts, loggers and results.
func isValue(t types.Type) bool { return isMadeOf(t, func(types.Type) bool { return false }) }

// isInert also accepts functions, and interfaces such as a client's, which do nothing until they are called.
func isInert(t types.Type) bool {
	return isMadeOf(t, func(t types.Type) bool {
		iface, ok := t.Underlying().(*types.Interface)
		return ok && !iface.Empty() && !model.IsObject(t) && !model.IsRuntimeObject(t) && !model.IsMetadataInterface(t) || ssax.Is[*types.Signature](t)
	})
}

func isMadeOf(t types.Type, isAlso func(types.Type) bool) bool {
	if ssax.IsError(t) || model.IsContext(t) || model.IsLog(t) || model.IsResult(t) || model.IsTime(t) && !ssax.Is[*types.Pointer](t) || isAlso(t) {
		return true
	}
	isOther := func(member *types.Var) bool { return !isMadeOf(member.Type(), isAlso) }
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return under.Kind() != types.UnsafePointer
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(under.Fields()), isOther)
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(under.Variables()), isOther)
	}
	return false
}

// areValues looks into interfaces and variadic arguments.
func areValues(operands []ssa.Value) bool {
	return !slices.ContainsFunc(operands, func(v ssa.Value) bool {
		listed := ssax.Listed(v)
		return !isValue(ssax.Unboxed(v).Type()) && !ssax.IsZero(v) && (len(listed) == 0 || !areValues(listed))
	})
}

// mayRunOwnCode reports whether a call of an interface's method may run the user's own code: the package
// intercepts a client's calls, or declares or imports a type that wraps a client.
func (s *Scene) mayRunOwnCode(method *types.Func) bool {
	for _, fn := range s.calls.Sources() {
		if isLike(fn, method) || model.VerbOf(method) != 0 && engine.Intercepts(fn) {
			return true
		}
	}
	return slices.ContainsFunc(s.SSA.Pkg.Pkg.Imports(), func(pkg *types.Package) bool {
		return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
			named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
			return ok && slices.ContainsFunc(slices.Collect(named.Methods()), func(own *types.Func) bool {
				return own.Name() == method.Name() && s.calls.IsForeign(own) && types.Identical(own.Signature(), method.Signature()) && !engine.IsBesideItsInterface(own)
			})
		})
	})
}
