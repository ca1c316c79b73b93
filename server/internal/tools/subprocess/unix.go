//go:build unix

package subprocess

import (
	"os"
	"os/exec"
	"syscall"
)

// shellCommand gives the command a process group of its own, for killTree.
func shellCommand(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killTree(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
