package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

const (
	cachePkg = "k8s.io/client-go/tools/cache"
	selector = machinery + "labels.Selector"
)

var (
	oneCached  = Returns{Cached{}}
	manyCached = Returns{listOf(Cached{})}
)

func clientGo() library {
	r := rows{}
	for _, store := range qualified(cachePkg, "Store ThreadSafeStore") {
		r.add(store, "Get", oneCached)
		r.add(store, "List", manyCached)
	}
	r.add(cachePkg+".Store", "GetByKey", oneCached)
	r.add(cachePkg+".KeyGetter", "GetByKey", oneCached)
	r.add(cachePkg+".MutationCache", "GetByKey", oneCached)
	r.add(cachePkg+".MutationCache", "ByIndex", manyCached)
	r.add(cachePkg+".Indexer", "Index ByIndex", manyCached)
	r.add(cachePkg+".ThreadSafeStore", "Index ByIndex", manyCached)
	r.add(cachePkg+".TypedIndexer", "TypedIndex ByTypedIndex", manyCached)
	for _, lister := range slices.Concat(
		qualified(cachePkg, "GenericLister GenericNamespaceLister"),
		qualified("k8s.io/client-go/listers", "ResourceIndexer"),
		qualified("k8s.io/client-go/dynamic/dynamiclister", "Lister NamespaceLister"),
		qualified("k8s.io/client-go/metadata/metadatalister", "Lister NamespaceLister"),
	) {
		r.add(lister, "Get", oneCached)
		r.add(lister, "List", manyCached)
	}
	r.add(cachePkg, "ListAll", Calls{Func: arg(2), Args: []Source{Cached{}}})
	r.add(cachePkg, "ListAllByNamespace", Calls{Func: arg(3), Args: []Source{Cached{}}})
	r.add(retryPkg, "RetryOnConflict", retries(1))
	r.add(retryPkg, "OnError", retries(2))
	r.add("k8s.io/client-go/util/csaupgrade", "UpgradeManagedFields", Inserts{arg(0).meta("ManagedFields")})
	r.add("k8s.io/client-go/rest.Result", "Into", Decodes{Into: arg(0), OnTop: true})

	// A clientset leaves its argument alone and returns the reply.
	send := func(verb Verb, object int, stores access.Part) []Effect {
		return []Effect{Requests{Verb: verb, Object: arg(object), Stores: stores}, Returns{Fresh{}}}
	}
	return library{
		funcs: r,
		shapes: []shape{
			{"Get", onLister, []Effect{oneCached}},
			{"List", onLister, []Effect{manyCached}},
			{"", listerExpansion, []Effect{manyCached}},
			{"Create", sends("CreateOptions"), send(Create, 1, body)},
			{"Update", sends("UpdateOptions"), send(Update, 1, body)},
			{"UpdateStatus", sends("UpdateOptions"), send(Update, 1, access.Status)},
			{"Create", sendsWithoutContext, send(Create, 0, body)},
			{"Update", sendsWithoutContext, send(Update, 0, body)},
			{"UpdateStatus", sendsWithoutContext, send(Update, 0, access.Status)},
			{"", takes(qualified(metav1, "GetOptions ListOptions PatchOptions ApplyOptions DeleteOptions")...), []Effect{Returns{Fresh{}}}},
		},
		handlers: slices.Concat(
			qualified(cachePkg, "IndexFunc TypedIndexFunc"),
			qualified(cachePkg+".ResourceEventHandlerFuncs", "AddFunc UpdateFunc DeleteFunc"),
			qualified(cachePkg+".ResourceEventHandlerDetailedFuncs", "AddFunc UpdateFunc DeleteFunc"),
			qualified(cachePkg+".TypedResourceEventHandlerFuncs", "AddFunc UpdateFunc DeleteFunc"),
			qualified(cachePkg+".TypedResourceEventHandlerDetailedFuncs", "AddFunc UpdateFunc DeleteFunc"),
			qualified(cachePkg, "FilteringResourceEventHandler.FilterFunc TypedFilteringResourceEventHandler.FilterFunc"),
		),
	}
}

func sends(options string) func(*types.Func) bool {
	return func(fn *types.Func) bool {
		params := fn.Signature().Params()
		return params.Len() >= 3 && IsContext(params.At(0).Type()) && typeName(params.At(2).Type()) == metav1+"."+options
	}
}

// sendsWithoutContext matches Wrangler's clients, and the generated ones from before those took a context.
func sendsWithoutContext(fn *types.Func) bool {
	return isMethod(1, 2)(fn) && types.IsInterface(receiverOf(fn)) && method(receiverOf(fn), "Watch") != nil &&
		types.Identical(fn.Signature().Params().At(0).Type(), resultOf(fn))
}

// configures returns the effects of a With method of a generated apply
// configuration, which sets the field of that name and returns its receiver.
func configures(fn *types.Func) ([]Effect, bool) {
	name, ok := strings.CutPrefix(fn.Name(), "With")
	if !ok || !isMethod(1, 1)(fn) || !IsApplyConfiguration(receiverOf(fn)) || !types.Identical(resultOf(fn), receiverOf(fn)) {
		return nil, false
	}
	field := receiver.to(access.Step(name))
	if member, path, _ := types.LookupFieldOrMethod(receiverOf(fn), true, nil, name); member != nil && len(path) > 1 {
		if slices.Contains(strings.Fields(sharedMetadata+" "+plainMetadata), name) {
			field = receiver.meta(access.Step(name))
		}
	}
	switch fn.Signature().Params().At(0).Type().Underlying().(type) {
	case *types.Slice, *types.Map:
		return []Effect{Appends{field}, Returns{receiver}}, true
	}
	return []Effect{Assigns{field, arg(0)}, Returns{receiver}}, true
}

// IsApplyConfiguration reports whether t, which may be nil, is a generated apply configuration or points to one.
func IsApplyConfiguration(t types.Type) bool {
	return strings.HasSuffix(typeName(t), "ApplyConfiguration") && !types.IsInterface(t)
}

// onLister matches the methods of an interface like those that lister-gen writes.
func onLister(fn *types.Func) bool {
	list := method(receiverOf(fn), "List")
	return types.IsInterface(receiverOf(fn)) && strings.HasSuffix(typeName(receiverOf(fn)), "Lister") &&
		list != nil && takes(selector)(list) && isMethod(1, 2)(list)
}

func isExpansion(t types.Type) bool { return strings.HasSuffix(typeName(t), "ListerExpansion") }

// listerExpansion matches the additions to client-go's own listers, which all
// filter the cache.
func listerExpansion(fn *types.Func) bool {
	return strings.HasPrefix(pathOf(fn.Pkg()), "k8s.io/client-go/listers/") && isExpansion(receiverOf(fn))
}

// ReadsStore reports whether fn reads a store, which is only a cache if an
// informer feeds it.
func ReadsStore(fn *types.Func) bool {
	return slices.Contains(qualified(cachePkg, "Store Indexer ThreadSafeStore TypedIndexer"), typeName(receiverOf(fn))) ||
		slices.Contains(qualified(cachePkg, "ListAll ListAllByNamespace"), nameOf(fn))
}

// PrivateStore marks a store that the program has made, and has not given to a watch.
const PrivateStore Option = "private store"

// MakesStore reports whether fn returns a new, empty store.
func MakesStore(fn *types.Func) bool {
	return slices.Contains(qualified(cachePkg, "NewStore NewIndexer NewTTLStore NewExpirationStore NewThreadSafeStore"), nameOf(fn))
}

// FeedsStore reports whether fn fills a store that it is given from a watch.
func FeedsStore(fn *types.Func) bool {
	return pathOf(fn.Pkg()) == cachePkg && (strings.Contains(fn.Name(), "Reflector") || strings.Contains(fn.Name(), "DeltaFIFO"))
}

// ReceivesCached reports whether a framework calls the method fn with a cached object in param.
func ReceivesCached(fn *types.Func, param *types.Var) bool {
	if param == fn.Signature().Recv() {
		return false
	}
	return handlesEvents(fn) || handlesKeys(fn) && IsRuntimeObject(param.Type()) || extendsScheduler(fn) && isScheduled(param.Type())
}

// handlesEvents reports whether fn is a method of a client-go event handler.
func handlesEvents(fn *types.Func) bool {
	names := []string{"OnAdd", "OnUpdate", "OnDelete"}
	return slices.Contains(names, fn.Name()) && !slices.ContainsFunc(names, func(name string) bool {
		handler := method(receiverOf(fn), name)
		if handler == nil || handler.Signature().Params().Len() == 0 || handler.Signature().Results().Len() > 0 {
			return true
		}
		first := handler.Signature().Params().At(0).Type()
		empty, ok := first.Underlying().(*types.Interface)
		isAny := ok && empty.Empty()
		return name == "OnDelete" && !isAny && typeName(first) != cachePkg+".DeletedObject"
	})
}
