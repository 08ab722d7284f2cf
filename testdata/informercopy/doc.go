// Package informercopy holds writes to objects that an informer cache shares,
// next to correct code that looks like them.
package informercopy
