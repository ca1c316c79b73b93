package stockfish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	maxCount      = maxFiles * maxRanks
	maxQuietTurns = 2500
)

// limits writes the rules that forbid moves, and where pieces promote.
func (w *converter) limits() {
	w.write("mustCapture", "must_capture", yes(w.on("mustCapture")), "no")
	if checking := w.on("checking"); w.royals != [2]string{} {
		w.write("checking", "may_check", yes(checking), "yes")
	}
	if w.on("flyingGeneral") && w.royals == [2]string{"king", "king"} {
		w.write("flyingGeneral", "royals_may_face", "no")
	}
	w.write("promotionRegionWhite", "promotion_zone", bothRegions(w.regions("promotionRegion")))
	if !w.on("mandatoryPawnPromotion") {
		w.write("mandatoryPawnPromotion", "promotion", "optional")
	}
}

func (w *converter) castlings() {
	if !w.on("castling") {
		return
	}
	if strings.Trim(w.start.rights, "KQkq") != "" {
		w.refuse("startFen", "castling rights are supported only as KQkq")
	}
	var lists [2]string
	for side, rights := range [...]string{"KQ", "kq"} {
		var list []string
		for i, wing := range [...]string{"Kingside", "Queenside"} {
			if has(w.start.rights, rights[i]) {
				list = append(list, w.castling(side, wing, 2*i-1)...)
			}
		}
		lists[side] = cmp.Or(strings.Join(list, ", "), "none")
	}
	w.write("castling", "castling", lists[0]+" / "+lists[1], "none / none")
}

// castling returns none if the side has no partner, which is looked for from the wing inwards.
func (w *converter) castling(side int, wing string, inwards int) []string {
	rank := w.number("castlingRank", 1, w.ranks) - 1
	if side == 1 {
		rank = w.ranks - 1 - rank
	}
	is := func(set string, file int) bool {
		return slices.ContainsFunc(w.used, func(t pieceType) bool {
			return w.inSet(set, side, t.key) && w.board[square{file, rank}] == w.letter(t.key, side)
		})
	}
	partner := w.file("castlingRook" + wing + "File")
	for partner >= 0 && partner < maxFiles && !is("castlingRookPieces", partner) {
		partner += inwards
	}
	if partner < 0 || partner == maxFiles {
		return nil
	}
	var kings []int
	for file := range w.files {
		if is("castlingKingPiece", file) {
			kings = append(kings, file)
		}
	}
	if file := w.file("castlingKingFile"); len(kings) > 1 && slices.Contains(kings, file) {
		kings = []int{file}
	}
	if len(kings) != 1 || sign(kings[0]-partner) != inwards {
		w.refuse("castling", "startFen gives a right for which no castlingKingPiece stands inside its partner")
		return nil
	}
	return []string{fmt.Sprintf("%s %s %s", square{kings[0], rank}, square{w.file("castling" + wing + "File"), rank}, square{partner, rank})}
}

func (w *converter) race() {
	goal := w.regions("flagRegion")
	if goal == [2]region{} {
		return
	}
	w.write("flagRegion", "goal", bothRegions(goal))
	w.write("flagPiece", "goal_piece", sided(func(side int) string {
		set := w.sets["flagPiece"+colours[side]]
		if len(set) != 1 || set[0] != anyPiece && w.letters(set...) == "" || set[0] == "king" && w.royals[side] == "" && w.on("flagMove") {
			w.refuse("flagPiece", "it must be * or one of the variant's pieces")
		}
		return cmp.Or(w.letters(set...), "any")
	}), "any")
	w.write("flagPieceCount", "goal_count", w.number("flagPieceCount", 1, maxCount), "1")
	w.write("flagPieceBlockedWin", "goal_blocked", yes(w.on("flagPieceBlockedWin")), "no")
	w.write("flagMove", "goal_reply", yes(w.on("flagMove")), "no")
}

func (w *converter) extinction() {
	result, kinds := w.oneOf("extinctionValue", "none", "loss", "win", "draw"), w.sets["extinctionPieceTypes"]
	if result == "none" || len(kinds) == 0 || w.on("extinctionPseudoRoyal") {
		return
	}
	all, left := kinds[0] == anyPiece, w.number("extinctionPieceCount", 0, maxCount)
	switch rival, claim := w.number("extinctionOpponentPieceCount", 0, maxCount), w.on("extinctionClaim"); {
	case all && claim && left == 1 && rival == 2 && result == "loss":
		w.write("extinctionClaim", "bare_royal", "loss")
		return
	case claim || rival > 0:
		w.refuse(map[bool]string{false: "extinctionOpponentPieceCount", true: "extinctionClaim"}[claim], "it is supported only as the bare king of shatranj")
	case !all && len(strings.Fields(w.letters(kinds...))) < len(kinds):
		w.refuse("extinctionPieceTypes", "one of them has been removed")
	}
	w.write("extinctionPieceTypes", "extinction", cmp.Or(w.letters(kinds...), "all"))
	w.write("extinctionPieceCount", "extinction_count", left, "0")
	w.write("extinctionValue", "extinction_result", result, "loss")
}

func (w *converter) lineUp() {
	touching, apart := w.number("connectN", 0, maxFiles), w.number("collinearN", 0, maxFiles)
	key := map[bool]string{false: "connectN", true: "collinearN"}[apart > 0]
	if touching+apart == 0 {
		return
	} else if touching > 0 && apart > 0 {
		w.refuse(key, "it is not supported together with connectN")
	}
	w.write(key, "line", touching+apart)
	w.write(key, "line_gaps", yes(apart > 0), "no")
	if kinds := w.sets["connectPieceTypes"]; !slices.Contains(kinds, unsaid) {
		if w.letters(kinds...) == "" { // there, a * that is written out names none
			w.refuse("connectPieceTypes", "it must name pieces that can be on the board; leave it out for all of them")
		}
		w.write("connectPieceTypes", "line_pieces", w.letters(kinds...))
	}
	var along []string
	for _, way := range [...][2]string{{"connectVertical", "files"}, {"connectHorizontal", "ranks"}, {"connectDiagonal", "diagonals"}} {
		if w.on(way[0]) {
			along = append(along, way[1])
		}
	}
	if along == nil {
		w.refuse(key, "no direction counts")
	}
	w.write(key, "line_along", strings.Join(along, " "), "files ranks diagonals")
	w.write("connectValue", "line_result", w.result("connectValue"), "win")
}

func (w *converter) results() {
	repetitions, repetition := w.number("nFoldRule", 0, maxCount), w.result("nFoldValue")
	if w.on("nFoldValueAbsolute") && repetition != "draw" {
		w.refuse("nFoldValueAbsolute", "it is not supported")
	}
	if w.write("nFoldRule", "repetitions", repetitions, "3"); repetitions > 0 {
		w.write("nFoldValue", "repetition", repetition, "draw")
	}
	w.write("nMoveRule", "quiet_moves", 2*w.number("nMoveRule", 0, maxQuietTurns), "100")
	w.write("stalemateValue", "stalemate", w.result("stalemateValue"), "draw")
	odds := w.oneOf("materialCounting", "none", "whitedrawodds", "blackdrawodds")
	w.write("materialCounting", "wins_draws", strings.TrimSuffix(odds, "drawodds"), "none")
	if w.royals == [2]string{} {
		return
	}
	w.write("checkmateValue", "checkmate", w.result("checkmateValue"), "loss")
	if w.on("perpetualCheckIllegal") && repetitions > 0 {
		w.write("perpetualCheckIllegal", "perpetual_check", "loss")
	}
	if checks := cmp.Or(w.start.checks, "1+1"); w.on("checkCounting") {
		if has(checks, '0') {
			w.refuse("startFen", "a side has no check left to give")
		}
		w.write("checkCounting", "checks", sided(func(side int) string { return checks[2*side:][:1] }))
	}
}
