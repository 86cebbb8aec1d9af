// Package rendertest holds the tests and benchmarks of package render that draw. They are here
// because they need package glcontext, which render cannot import.
package rendertest
