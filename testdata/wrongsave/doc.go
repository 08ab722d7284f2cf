// Package wrongsave holds changes that go with the wrong kind of save, and those that go with the right one too.
package wrongsave
