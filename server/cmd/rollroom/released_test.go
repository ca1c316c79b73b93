package main

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/rollroom/rollroom/server/internal/testing/released"
)

const releasedLists = "../../testdata"

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	var today, required []string
	for _, command := range kong.Must(&cli, kong.DefaultEnvars("ROLLROOM")).Model.Leaves(false) {
		takes, needs := describeCommand(command)
		today, required = append(today, takes...), append(required, needs...)
	}
	released.Kept(t, releasedLists, "commands.txt", today)
	released.Record(t, releasedLists, "required.txt", required)

	commands, wereRequired := released.Lines(t, releasedLists, "commands.txt"), released.Lines(t, releasedLists, "required.txt")
	for _, line := range required {
		if command, _, _ := strings.Cut(line, ":"); slices.Contains(commands, command) && !slices.Contains(wereRequired, line) {
			t.Errorf("%q must be given, and a release did not ask for it", line)
		}
	}
}

// describeCommand returns a line for each thing that a script may rely on, and one for each that it must give.
func describeCommand(command *kong.Node) (takes, needs []string) {
	name := command.Name
	for parent := command.Parent; parent.Type != kong.ApplicationNode; parent = parent.Parent {
		name = parent.Name + " " + name
	}
	takes = []string{name}
	describe := func(spelling string, value *kong.Value) {
		line := name + ": " + spelling
		takes = append(takes, line+" "+valueKind(value))
		if value.Enum != "" {
			for _, choice := range value.EnumSlice() {
				takes = append(takes, line+"="+choice)
			}
		}
		for _, variable := range value.Tag.Envs {
			takes = append(takes, line+" $"+variable)
		}
		if value.Required {
			needs = append(needs, line)
		}
	}
	for i, argument := range command.Positional {
		describe(fmt.Sprint("argument ", i+1), argument)
	}
	for _, flag := range slices.Concat(command.AllFlags(false)...) {
		if flag.Name == "help" {
			continue
		}
		for _, spelling := range append([]string{flag.Name}, flag.Aliases...) {
			describe("--"+spelling, flag.Value)
		}
		if flag.Short != 0 {
			describe("-"+string(flag.Short), flag.Value)
		}
	}
	return takes, needs
}

// valueKind names what is typed, whichever Go type holds it.
func valueKind(value *kong.Value) string {
	switch target := value.Target; {
	case value.IsBool():
		return "switch"
	case value.IsCumulative():
		return "list"
	case target.Type() == reflect.TypeFor[time.Duration]():
		return "duration"
	case target.CanFloat():
		return "decimal"
	case (target.CanInt() || target.CanUint()) && target.Type().PkgPath() == "":
		return "integer"
	default:
		return "text"
	}
}

// The test of the lists builds its own parser, so this one asks main's.
func TestMainReadsTheEnvironment(t *testing.T) {
	const inChild = "RUN_MAIN_WITH"
	if arguments := os.Getenv(inChild); arguments != "" {
		os.Args = append(os.Args[:1], strings.Fields(arguments)...)
		main()
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{inChild + "=load", "ROLLROOM_ROOMS=many"}
	if output, _ := child.CombinedOutput(); !strings.Contains(string(output), "ROLLROOM_ROOMS") {
		t.Errorf("a bad ROLLROOM_ROOMS gave %q", output)
	}
}

// An upgrade that looked elsewhere would seem to have lost every game.
func TestTheDefaultDataFolderIsKept(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("these are Linux's variables")
	}
	t.Setenv("HOME", "/home/ann")
	for dataHome, want := range map[string]string{"": "/home/ann/.local/share/rollroom", "/data": "/data/rollroom"} {
		t.Setenv("XDG_DATA_HOME", dataHome)
		if got, err := (storeFlags{}).dataDir(); got != want {
			t.Errorf("with XDG_DATA_HOME=%s the folder is %q, %v; want %q", dataHome, got, err, want)
		}
	}
}
