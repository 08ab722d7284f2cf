package model

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

func standardLibrary() library {
	inPlace := Alters{arg(0).elems()}
	r := rows{}
	r.add("sort", "Strings Ints Float64s Slice SliceStable", inPlace)
	r.add("sort", "Sort Stable", Sorts{arg(0)})
	r.add("sort", "Reverse", Returns{arg(0)})
	r.add("reflect", "DeepEqual", Compares{arg(0), arg(1)})
	r.add("encoding/json", "Marshal MarshalIndent", Returns{DeepCopy{arg(0)}})
	r.add("encoding/json", "Unmarshal", Decodes{Into: arg(1), OnTop: true})
	r.add("encoding/json.Decoder", "Decode", Decodes{Into: arg(0), OnTop: true})
	r.add("reflect", "ValueOf", Keeps{arg(0)}, Returns{Fresh{}})
	return library{funcs: r}
}

// utilities are small libraries that controllers commonly hand objects to.
func utilities() library {
	r := rows{}
	r.add("k8s.io/utils/ptr", "To", Returns{New{Holds: arg(0)}})
	r.add("k8s.io/utils/ptr", "Deref", Returns{Either{arg(0).to(), arg(1)}})
	r.add("k8s.io/utils/ptr", "Equal", Compares{arg(0), arg(1)})
	r.add("k8s.io/utils/pointer", "BoolEqual Int32Equal Int64Equal StringEqual", Compares{arg(0), arg(1)})
	r.add("github.com/google/go-cmp/cmp", "Equal Diff", Compares{arg(0), arg(1)})
	for _, mergo := range []string{"dario.cat/mergo", "github.com/imdario/mergo"} {
		r.add(mergo, "Merge MergeWithOverwrite Map MapWithOverwrite", mergesInto...)
	}
	for _, jsonpatch := range []string{"github.com/evanphx/json-patch", "gopkg.in/evanphx/json-patch.v4", "gopkg.in/evanphx/json-patch.v5"} {
		r.add(jsonpatch, "CreateMergePatch", twoWayDiff...)
	}
	r.add("gomodules.xyz/jsonpatch/v2", "CreatePatch", twoWayDiff...)
	return library{funcs: r}
}

// mergesInto changes the first argument, and what it already refers to.
var mergesInto = []Effect{Alters{arg(0).to()}, Alters{arg(0).to(access.Rest)}}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return typeName(t) == "context.Context" }

// PicksFirstSet reports whether fn returns the first of its arguments that is not zero.
func PicksFirstSet(fn *types.Func) bool { return nameOf(fn) == "cmp.Or" }

// CopiesEntries reports whether fn, which may be nil, puts the entries of its last argument in another map.
func CopiesEntries(fn *types.Func) bool {
	return fn != nil && slices.Contains([]string{"maps.Copy", "maps.Clone", machinery + "labels.Merge"}, strings.TrimPrefix(nameOf(fn), "golang.org/x/exp/"))
}

var loggers = []string{"k8s.io/klog", "github.com/go-logr/logr", "go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog"}

// IsLogger reports whether fn, which may be nil, belongs to a library that only prints what it is given.
func IsLogger(fn *types.Func) bool { return fn != nil && withinAny(pathOf(fn.Pkg()), loggers) }

var lastWords = regexp.MustCompile(`^(Fatal|Panic|Exit)(f|ln|w|Depth)?$|^(FailNow|SkipNow|Goexit|FlushAndExit)$`)

// NeverReturns reports whether a library function ends the process, the goroutine or the test.
func NeverReturns(fn *types.Func) bool {
	isEnder := IsLogger(fn) || slices.Contains([]string{"log", "os", "runtime", "testing"}, pathOf(fn.Pkg()))
	return isEnder && fn.Signature().Results().Len() == 0 && lastWords.MatchString(fn.Name())
}

const pkgErrors = "github.com/pkg/errors"

var (
	errorMakers   = slices.Concat([]string{"errors.New", "fmt.Errorf"}, qualified(pkgErrors, "New Errorf"))
	errorWrappers = qualified(pkgErrors, "Wrap Wrapf WithStack WithMessage WithMessagef")
)

// MakesError reports whether the error that fn returns is never nil.
func MakesError(fn *types.Func) bool { return slices.Contains(errorMakers, nameOf(fn)) }

// WrapsError reports whether fn returns nil exactly if its first argument is nil.
func WrapsError(fn *types.Func) bool { return slices.Contains(errorWrappers, nameOf(fn)) }

// ClassifiesError reports whether fn is false for a nil error.
func ClassifiesError(fn *types.Func) bool {
	return slices.Contains([]string{"errors", pkgErrors, machinery + "api/errors", metaPkg}, pathOf(fn.Pkg())) &&
		(strings.HasPrefix(fn.Name(), "Is") || fn.Name() == "As")
}
