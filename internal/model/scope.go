package model

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// kubernetesLibraries are the modules whose types make a package one that
// handles API objects.
var kubernetesLibraries = []string{
	"k8s.io/api",
	"k8s.io/apimachinery",
	"k8s.io/client-go",
	"sigs.k8s.io/controller-runtime",
}

// serverLibraries import the libraries above, but controllers do not hand
// their objects to them.
var serverLibraries = []string{
	"k8s.io/apiextensions-apiserver",
	"k8s.io/apiserver",
	"k8s.io/cli-runtime",
	"k8s.io/code-generator",
	"k8s.io/component-base",
	"k8s.io/kube-openapi",
}

// generatedClientImports mark generated clientsets and apply configurations,
// which the model recognises by their shape.
var generatedClientImports = []string{
	"k8s.io/client-go/gentype",
	"k8s.io/client-go/testing",
	"k8s.io/client-go/applyconfigurations/meta/v1",
}

// toolkits are generic helpers that handle API objects without importing Kubernetes.
var toolkits = []string{"github.com/samber/lo"}

// IsLocal reports whether a module is the user's own: it has no version, or a
// folder replaces it. Kubernetes is a library wherever it lies.
func IsLocal(module *analysis.Module) bool {
	switch {
	case module == nil || module.Path == "" || module.Path == "std" || module.Path == "cmd":
		return false
	case module.Replace != nil:
		return module.Replace.Version == "" && !isKubernetes(module.Path) && !withinAny(module.Path, serverLibraries)
	}
	return module.Version == ""
}

// NeedsSummaries reports whether the engine reads the function bodies of a
// package. The analyzer and the loader must agree on it.
func NeedsSummaries(path string, imports []string, local bool) bool {
	if local || withinAny(path, toolkits) {
		return true
	}
	if isKubernetes(path) || withinAny(path, serverLibraries) {
		return false
	}
	return slices.ContainsFunc(imports, isKubernetes) &&
		!slices.ContainsFunc(imports, func(imported string) bool { return slices.Contains(generatedClientImports, imported) })
}

// IsLibrary reports whether the model alone speaks for a package: what it does
// not list there leaves its arguments as they are.
func IsLibrary(path string) bool {
	return IsStandard(path) || isKubernetes(path) || withinAny(path, serverLibraries)
}

// IsStandard reports whether a path has the form of one in the standard library.
func IsStandard(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".")
}

func isKubernetes(path string) bool { return withinAny(path, kubernetesLibraries) }

func withinAny(path string, modules []string) bool {
	return slices.ContainsFunc(modules, func(module string) bool {
		rest, ok := strings.CutPrefix(path, module)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// IsTestFramework reports whether only tests and their helpers import a package.
func IsTestFramework(path string) bool {
	return path == "testing" || withinAny(path, []string{"github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/stretchr/testify"})
}
