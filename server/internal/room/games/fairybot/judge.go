package fairybot

import "github.com/rollroom/rollroom/internal/fairy"

const (
	maxSide = 12
	// opening is the phase while all the officers are on the board. It falls to 0 without them.
	opening = 64
	tempo   = 10
	// matingLead is the least lead that is taken to win without pawns.
	matingLead = 400
)

// judge scores a position as it stands. All that it knows of a piece comes from
// the definition: a pawn is whatever promotes, and an officer any other but the king.
type judge struct {
	files, ranks int
	pieces       ['z' - 'A' + 1]traits // by letter
	officers     int                   // the worth of both sides' at the start
	armies       [2]army               // White's and Black's, in the position last judged
	goals        *goals
}

type role uint8

const (
	officer role = iota
	pawn
	king
	liability // losing it helps to win, so it has no worth
)

type traits struct {
	*fairy.Kind
	role role
	// An officer gains mobilityWeight, in sixteenths, for each move beyond usualMobility.
	mobilityWeight, usualMobility int
}

// place is a square as one side sees it: rank 0 is its own first.
type place struct{ file, rank int }

func (a place) distance(b place) int { return max(abs(a.file-b.file), abs(a.rank-b.rank)) }

func abs(n int) int { return max(n, -n) }

// army sums up a side.
type army struct {
	officers, pawns int // their worth
	king            place
	hasKing         bool
	pawnRanks       [maxSide + 2]uint16 // a bit for each pawn, by its file plus one
}

func newJudge(p *fairy.Position) *judge {
	j, variant := &judge{goals: newGoals(p.Variant())}, p.Variant()
	j.files, j.ranks = p.Board().Size()
	for _, kind := range variant.Kinds {
		t := traitsOf(kind, j.files, j.ranks)
		j.pieces[kind.Letter-'A'], j.pieces[kind.Letter-'A'+'a'-'A'] = t.forSide(&variant.Rules, false), t.forSide(&variant.Rules, true)
	}
	for _, piece := range variant.Start().Position().Board().Pieces() {
		if t := j.traits(piece); t.role == officer {
			j.officers += t.Value
		}
	}
	return j
}

// traitsOf tries a piece alone on a board, so that a move counts for more the fewer it has.
func traitsOf(kind *fairy.Kind, files, ranks int) traits {
	board, _ := fairy.NewBoard(files, ranks) // the size and the letter are a variant's, so nothing fails
	square, _ := board.Square(string([]byte{byte('a' + files/4), byte('1' + ranks/4)}))
	_ = board.Put(square, kind.Letter, false)
	free := kind.Movement.Mobility(board, square)
	return traits{Kind: kind, mobilityWeight: 16 * 55 / (free + 3), usualMobility: free * 2 / 5}
}

func (t traits) forSide(rules *fairy.Rules, black bool) traits {
	switch {
	case rules.Royal.Of(black) == t.Letter:
		t.role = king
	case unwanted(rules, t.Kind):
		t.role = liability
	case t.Promotions(black) != nil:
		t.role = pawn
	}
	return t
}

func (j *judge) traits(piece fairy.Piece) *traits { return &j.pieces[piece.Letter()-'A'] }

// stake is what is lost with a piece. A king has none, since the search sees that loss itself.
func (j *judge) stake(piece fairy.Piece) int {
	if t := j.traits(piece); t.role != king {
		return t.Value
	}
	return 0
}

// bothArmed reports whether each side had an officer in the position last judged.
// Without one, having to move is often what loses.
func (j *judge) bothArmed() bool { return j.armies[0].officers > 0 && j.armies[1].officers > 0 }

func (j *judge) placeOf(square fairy.Square, piece fairy.Piece) (side int, _ place) {
	if piece.Black() {
		return 1, place{square.File(), j.ranks - 1 - square.Rank()}
	}
	return 0, place{square.File(), square.Rank()}
}

// turned returns a place as the other side sees it.
func (j *judge) turned(at place) place { return place{at.file, j.ranks - 1 - at.rank} }

// inwards counts the squares to the nearest side edge, and to the nearest end.
func (j *judge) inwards(at place) (files, ranks int) {
	return min(at.file, j.files-1-at.file), min(at.rank, j.ranks-1-at.rank)
}

// balance is how far ahead the side to move is.
func (j *judge) balance(p *fairy.Position, subtle bool) int {
	lead := j.muster(p.Board())
	if givesAway(j.goals.rules) {
		lead = 0
	} else if subtle {
		lead = j.refine(p.Board(), lead)
	}
	if j.goals.any() {
		lead += j.goals.lead(p)
	}
	if p.BlackToMove() {
		lead = -lead
	}
	return lead + tempo
}

// muster sums up the armies, and returns White's lead in material and placement:
// pawns belong forwards, and officers in the centre.
func (j *judge) muster(board *fairy.Board) int {
	j.armies = [2]army{}
	var scores [2]int
	for square, piece := range board.Pieces() {
		side, at := j.placeOf(square, piece)
		files, ranks := j.inwards(at)
		switch t, own := j.traits(piece), &j.armies[side]; t.role {
		case king:
			own.king, own.hasKing = at, true
		case pawn:
			own.pawns += t.Value
			own.pawnRanks[at.file+1] |= 1 << at.rank
			scores[side] += t.Value + (1+2*files)*(at.rank-1)
		case liability:
		case officer:
			own.officers += t.Value
			scores[side] += t.Value + 4*(files+ranks)
		}
	}
	return scores[0] - scores[1]
}
