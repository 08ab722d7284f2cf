// Package sharedmap holds writes that reach a default, a selector or an owner, and sharing that does no harm.
package sharedmap
