// Package wide says whether the AVX2 kernels are in use. Each kernel stands beside a plain Go
// function that gives the same bits, so the choice changes only the speed.
//
// The kernels' source is in ./generate, and "go generate ./rigid/..." rewrites their assembly.
package wide

import "golang.org/x/sys/cpu"

//go:generate go run ./generate collect ../grid/collect_amd64.s
//go:generate go run ./generate sieve ../flight/sieve_amd64.s
//go:generate go run ./generate sweep ../solver/sweep_amd64.s
//go:generate go run ./generate levers ../solver/levers_amd64.s
//go:generate go run ./generate pins ../solver/pins_amd64.s
//go:generate go run ./generate pull ../gravity/pull_amd64.s

// Enabled is false on other processors, and under GODEBUG=cpu.avx2=off. Only tests change it.
var Enabled = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
