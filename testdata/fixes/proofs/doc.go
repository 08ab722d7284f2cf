// Package proofs holds bugs whose tests run before and after their safe edits. A
// subtest named Cured must fail before; all must pass afterwards. A function whose
// name ends in Safe must get a safe edit, and one in Unsafe an unsafe one.
package proofs
