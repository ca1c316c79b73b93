package main

import (
	"fmt"
	"runtime"

	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/support/build"
)

type versionCommand struct{}

// Run prints the version that Go stamped from the clone's tag or commit.
func (*versionCommand) Run(std streams) error {
	_, err := fmt.Fprintf(std.out, "rollroom %s\nprotocol rollroom.v1, stored format %d\n%s %s/%s\n",
		build.Version(), table.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
