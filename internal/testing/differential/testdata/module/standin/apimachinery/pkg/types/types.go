// Package types stands in for the package of the same path.
package types

type NamespacedName struct{ Namespace, Name string }
