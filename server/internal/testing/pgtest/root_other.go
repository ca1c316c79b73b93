//go:build !unix

package pgtest

import "os/exec"

func leaveRoot(*exec.Cmd, string) error { return nil }
