package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/rollroom/rollroom/server/internal/room/table"
)

type versionCommand struct{}

// Run prints the version that Go stamped from the clone's tag or commit.
func (*versionCommand) Run(std streams) error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	_, err := fmt.Fprintf(std.out, "rollroom %s\nprotocol rollroom.v1, stored format %d\n%s %s/%s\n",
		version, table.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
