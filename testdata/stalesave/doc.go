// Package stalesave holds saves that send an old resourceVersion, and those that get a new one first.
package stalesave
