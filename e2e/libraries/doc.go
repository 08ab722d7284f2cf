// Package libraries tests the library model against the frameworks and other libraries
// that it names beyond Kubernetes itself. They are type-checked from source, and never compiled.
package libraries
