// Package released tests that a baseline which the released aliaslint wrote
// keeps holding, so that an upgrade does not fail a team's build on findings
// that it has accepted.
//
// The files in testdata are what commit 84c0212 wrote with -write-baseline for
// the two fixture modules. Do not write them anew: they stand for the files in
// users' repositories.
package released
