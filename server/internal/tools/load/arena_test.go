package load

import "testing"

func TestAnAuditFindsEachWayOfNotAddingUp(t *testing.T) {
	ann, bob := standing{"ann", 3, Tally{Wins: 1, Draws: 1}}, standing{"bob", 1, Tally{Draws: 1, Losses: 1}}
	for name, standings := range map[string][]standing{
		"":                 {ann, bob},
		"a doubled result": {{"ann", 5, Tally{Wins: 2, Draws: 1}}, bob},
		"a lost point":     {{"ann", 2, ann.Tally}, bob},
		"a lost player":    {ann},
		"a doubled player": {ann, bob, bob},
		"the wrong order":  {bob, ann},
	} {
		if err := compare(standings, map[string]Tally{"ann": ann.Tally, "bob": bob.Tally}); (err == nil) != (name == "") {
			t.Errorf("%q: the error is %v", name, err)
		}
	}
}
