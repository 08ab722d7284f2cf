// Package docs tests that the tables of the manual agree with the code.
package docs
