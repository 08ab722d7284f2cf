// Package mergefrom holds patches that lose a change, next to correct ones.
package mergefrom
