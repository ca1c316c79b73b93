// Package build says what the running program was built from.
package build

import (
	"cmp"
	"runtime/debug"
)

const module = "github.com/rollroom/rollroom"

// Version returns the tag or commit of Rollroom that Go stamped, even in a program that only imports it.
func Version() string {
	const unknown = "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module {
				return cmp.Or(m.Version, unknown)
			}
		}
	}
	return unknown
}
