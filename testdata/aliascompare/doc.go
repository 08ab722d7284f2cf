// Package aliascompare holds comparisons whose two sides share the memory that
// changed, next to comparisons that work.
package aliascompare
