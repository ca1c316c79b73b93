package device

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// guide is the rules, a page each: an id, a title, then paragraphs.
var guide = [][]string{
	{"goal", "Capture the king",
		"Dice Chess is played on a chessboard, with the usual pieces and moves. White starts.",
		"You win by capturing the other king. There is no check and no checkmate: a king may stand in danger, and nobody warns you."},
	{"dice", "Three dice a turn",
		"Each die shows a piece, and pays for one move by a piece of that kind. Spend the dice in any order.",
		"Two equal dice can move two pieces, or one piece twice.",
		"If none of the three can move, the turn passes."},
	{"most", "Use all you can",
		"You must play the turn so as to spend as many dice as possible. A move that would waste a die is not offered.",
		"The one exception: you may always capture the king.",
		"A die that cannot be spent is dimmed."},
	{"special", "Special moves",
		"Castling costs a king die and a rook die. It does not matter which squares are attacked.",
		"A pawn on the last rank becomes a queen, rook, bishop or knight, which can move in the same turn on its own die.",
		"A pawn's double step can be taken en passant at any point in the next turn, by a pawn that has not yet moved in that turn."},
	{"endings", "Draws and clocks",
		"The game is drawn by agreement, or after 100 moves in a row with no capture and no pawn move.",
		"With clocks, you lose when your time runs out. Every turn adds a few seconds, and a turn in which you cannot move costs nothing."},
	{"cube", "The doubling cube",
		"With the cube, a game starts at 1 point. Before you roll, you can offer to double that from the menu.",
		"Your opponent either gives up at the old value, or plays on and is then the only one who can double next, up to 64."},
	{"fair", "Fair dice",
		"Before a game the server locks in a secret, and each player's device adds a random seed. Every roll follows from those three.",
		"They are published when the game ends, so anyone can check that no roll was chosen. The link is under Your games."},
}

func (d *Device) rules(l *layer) page {
	l.page %= len(guide)
	id, text := "rules."+guide[l.page][0], guide[l.page][1:]
	turn := func(by int) Effect {
		l.page = move(l.page, by, len(guide), true)
		return nil
	}
	p := page{
		title:  say(id, text[0]),
		number: &pb.Page{Number: uint32(l.page + 1), Count: uint32(len(guide))},
		prompt: say("prompt.pages", "Left and Right: turn the page · Back: go back"),
		rows:   []row{{label: say("rules.next", "Next"), step: turn}},
	}
	if l.page == len(guide)-1 {
		p.rows = []row{{label: say("rules.done", "Done"), choose: d.closes, step: turn}}
	}
	for i, paragraph := range text[1:] {
		p.body = append(p.body, say(id+"."+strconv.Itoa(i+1), paragraph))
	}
	return p
}
