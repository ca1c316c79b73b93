//go:build !unix

package subprocess

import (
	"os"
	"os/exec"
	"strings"
)

// shellCommand uses no shell here, so that the process killed is the program itself.
func shellCommand(command string) *exec.Cmd {
	words := strings.Fields(command)
	return exec.Command(words[0], words[1:]...)
}

func killTree(leader *os.Process) { _ = leader.Kill() }
