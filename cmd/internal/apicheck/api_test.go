package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"testing"
)

func TestListingMatchesTheCode(t *testing.T) {
	// go test reuses a result until something that the test itself has read changes.
	for _, folder := range promised {
		if _, err := os.ReadDir(folder); err != nil {
			t.Fatal(err)
		}
	}
	listed, err := readListing()
	if err != nil {
		t.Fatal(err)
	}
	current, err := exported()
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range without(listed, current) {
		t.Errorf("removed or changed, which breaks programs that use it: %s", line)
	}
	for _, line := range without(current, listed) {
		t.Errorf(`not listed; unexport it, or promise it with "make api": %s`, line)
	}
}

func TestKindsOfChange(t *testing.T) {
	const (
		unseen = "unseen"
		adds   = "an addition"
		breaks = "a break"
	)
	for _, c := range []struct{ before, after, want string }{
		{"func F(a int, g func(b int)) {}", "func F(x int, g func(y int)) {}", unseen},
		{"type T struct{ A, b int }", "type T struct{ c, A int }; func f() {}", unseen},
		{"type I interface{ a() }", "type I interface{ a(); b() }", unseen},

		{"func F() {}", "func F() {}; var V int", adds},
		{"type T struct{ A int }", "type T struct{ A, B int }", adds},
		{"type T int", "type T int; func (*T) M() {}", adds},
		{"type I interface{ a() }", "type I interface{ a(); B() }", adds},

		{"func F() {}", "func f() {}", breaks},
		{"func F(...int) {}", "func F([]int) {}", breaks},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", breaks},
		{"var V int", "var V int64", breaks},
		{"const ( A = iota; B )", "const ( A = iota; New; B )", breaks},
		{"const G = 6.67430001e-11", "const G = 6.67430002e-11", breaks},
		{"type T int", "type T = int", breaks},
		{"type T[E any] []E", "type T[E comparable] []E", breaks},
		{"type T struct{ A int }", "type T struct{ A float64 }", breaks},
		{"type T struct{ a int }", "type T struct{ a []int }", breaks},
		{"type E int; type T struct{ E }", "type E int; type T struct{ E E }", breaks},
		{"type e struct{ A int }; type T struct{ e }", "type e struct{}; type T struct{ e }", breaks},
		{"type e int; func (e) M() {}; type T struct{ e }", "type e int; type T struct{ e }", breaks},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", breaks},
		{"type I interface{ A() }", "type I interface{ A(); B() }", breaks},
		{"type I interface{ A() }", "type I interface{ A() error }", breaks},
	} {
		before, after := describeSource(t, c.before), describeSource(t, c.after)
		got := unseen
		if len(without(before, after)) > 0 {
			got = breaks
		} else if len(without(after, before)) > 0 {
			got = adds
		}
		if got != c.want {
			t.Errorf("from %q to %q is %s, want %s\n%q\n%q", c.before, c.after, got, c.want, before, after)
		}
	}
}

func describeSource(t *testing.T, source string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p; "+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return describe(pkg)
}
