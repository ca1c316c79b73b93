package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/internal/tools/conform"
)

type conformCommand struct {
	Command string   `name:"run" env:"-" placeholder:"COMMAND" help:"Start this client for each scenario."`
	Listen  string   `default:"127.0.0.1:8081" env:"-" placeholder:"ADDR" help:"Without --run, where to wait for a client (default: ${default})."`
	Only    []string `env:"-" placeholder:"NAME" help:"Play only the scenarios whose names start so."`
}

// Help is the command's long description.
func (*conformCommand) Help() string {
	return "Connect your client, and do as it tells you. With --run no person is needed: the command finds the address " +
		"in ROLLROOM_URL, and is given its keys on standard input, as `rollroom keys` reads them."
}

// Run prints each scenario's result, and fails if the client did.
func (c *conformCommand) Run(ctx context.Context, std streams) error {
	scenarios, err := c.chosen()
	if err != nil {
		return err
	}
	played, passed := 0, 0
	report := func(scenario conform.Scenario, result conform.Result) {
		played++
		if printResult(std.out, scenario.Name, result); result.Fault == nil {
			passed++
		}
	}
	if strings.TrimSpace(c.Command) != "" {
		err = conform.ByCommand(ctx, scenarios, c.Command, report)
	} else if listener, failure := net.Listen("tcp", c.Listen); failure != nil {
		err = failure
	} else {
		err = conform.ByHand(ctx, scenarios, listener, std.err, report)
	}
	if err != nil {
		return err
	}
	if played < len(scenarios) {
		return fmt.Errorf("the other scenarios need %s to pass first", scenarios[0].Name)
	}
	if passed < len(scenarios) {
		return fmt.Errorf("the client passed only %d of %d scenarios", passed, len(scenarios))
	}
	_, err = fmt.Fprintf(std.out, "The client passed %d of %[1]d scenarios.\n", passed)
	return err
}

func (c *conformCommand) chosen() ([]conform.Scenario, error) {
	var names []string
	scenarios := slices.DeleteFunc(conform.Scenarios(), func(s conform.Scenario) bool {
		names = append(names, s.Name)
		return len(c.Only) > 0 && !slices.ContainsFunc(c.Only, func(start string) bool { return strings.HasPrefix(s.Name, start) })
	})
	if len(scenarios) == 0 {
		return nil, fmt.Errorf("--only matches none of %s", strings.Join(names, ", "))
	}
	return scenarios, nil
}

func printResult(out io.Writer, name string, result conform.Result) {
	if result.Fault == nil {
		fmt.Fprintln(out, "ok  ", name)
	} else {
		fmt.Fprintf(out, "FAIL %s\n     %s\n     Mend: %s\n", name, result.Fault.What, result.Fault.Mend)
		if result.Log != "" {
			fmt.Fprintf(out, "     Its last words: %q\n", result.Log)
		}
	}
	for _, note := range result.Notes {
		fmt.Fprintf(out, "     Optional: %s %s\n", note.What, note.Mend)
	}
}
