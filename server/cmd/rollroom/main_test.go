package main

import (
	"reflect"
	"testing"

	"github.com/alecthomas/kong"
)

func TestAnEmptyVariableIsAsIfUnset(t *testing.T) {
	var got, want serveCommand
	parser := kong.Must(&got, kong.DefaultEnvars("ROLLROOM"))
	for _, flag := range parser.Model.Flags {
		for _, variable := range flag.Envs {
			t.Setenv(variable, "")
		}
	}
	unsetEmptyVariables()
	_, err := parser.Parse([]string{"--data=games"})
	must(t, err)
	_, err = kong.Must(&want).Parse([]string{"--data=games", "--admin-listen="})
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
