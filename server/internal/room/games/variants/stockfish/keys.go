package stockfish

import "strings"

var colours = [...]string{"White", "Black"}

// defaults has every key that is converted and names no piece.
var defaults = map[string]string{
	"maxRank": "8", "maxFile": "8", "startFen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	"promotionRegionWhite": "*8", "promotionRegionBlack": "*1", "mandatoryPawnPromotion": "true",
	"doubleStep": "true", "doubleStepRegionWhite": "*2", "doubleStepRegionBlack": "*7",
	"tripleStepRegionWhite": "-", "tripleStepRegionBlack": "-",
	"enPassantRegionWhite": "**", "enPassantRegionBlack": "**", "soldierPromotionRank": "1",
	"castling": "true", "castlingKingsideFile": "g", "castlingQueensideFile": "c", "castlingRank": "1",
	"castlingKingFile": "e", "castlingRookKingsideFile": "l", "castlingRookQueensideFile": "a",
	"checking": "true", "mustCapture": "false", "flyingGeneral": "false", "checkCounting": "false",
	"nMoveRule": "50", "nFoldRule": "3", "nFoldValue": "draw", "nFoldValueAbsolute": "false", "perpetualCheckIllegal": "false",
	"stalemateValue": "draw", "checkmateValue": "loss", "materialCounting": "none",
	"extinctionValue": "none", "extinctionClaim": "false", "extinctionPseudoRoyal": "false",
	"extinctionPieceCount": "0", "extinctionOpponentPieceCount": "0",
	"flagRegionWhite": "-", "flagRegionBlack": "-", "flagPieceCount": "1", "flagPieceBlockedWin": "false", "flagMove": "false",
	"connectN": "0", "collinearN": "0", "connectValue": "win", "connectVertical": "true", "connectHorizontal": "true", "connectDiagonal": "true",
}

// anyPiece is "*" in a set of pieces.
const anyPiece = "*"

// unsaid is the whole of a set that no section has given, where that differs from "*".
const unsaid = "unsaid"

// defaultSets has the keys that name pieces. They hold types, so a piece that
// takes over another's letter does not take its place in them.
var defaultSets = map[string][]string{
	"promotionPawnTypesWhite": {"pawn"}, "promotionPawnTypesBlack": {"pawn"},
	"promotionPieceTypesWhite": nil, "promotionPieceTypesBlack": nil,
	"enPassantTypesWhite": {"pawn"}, "enPassantTypesBlack": {"pawn"},
	"nMoveRuleTypesWhite": {"pawn"}, "nMoveRuleTypesBlack": {"pawn"},
	"castlingKingPieceWhite": {"king"}, "castlingKingPieceBlack": {"king"},
	"castlingRookPiecesWhite": {"rook"}, "castlingRookPiecesBlack": {"rook"},
	"flagPieceWhite": {anyPiece}, "flagPieceBlack": {anyPiece}, "extinctionPieceTypes": nil, "connectPieceTypes": {unsaid},
}

// shorthands stand for other keys, in rising priority. Those keys themselves come above all.
var shorthands = []struct{ key, means string }{
	{"whiteFlag", "flagRegionWhite"},
	{"blackFlag", "flagRegionBlack"},
	{"castlingRookPiece", "castlingRookPiecesWhite castlingRookPiecesBlack"},
	{"pawnTypes", "promotionPawnTypesWhite promotionPawnTypesBlack enPassantTypesWhite enPassantTypesBlack nMoveRuleTypesWhite nMoveRuleTypesBlack"},
}

// forBothSides also come with White or Black after them.
var forBothSides = strings.Fields(`promotionPawnTypes promotionPieceTypes enPassantTypes enPassantRegion nMoveRuleTypes
	castlingKingPiece castlingRookPieces flagPiece flagRegion`)

// unsupported lists the keys that stop a variant, under the one value with which they do not.
var unsupported = [...]struct{ unless, keys string }{
	{"false", `pieceDrops capturesToHand mustDrop twoBoards blastOnCapture chess960 gating seirawanGating cambodianMoves
		sittuyinPromotion pieceDemotion oppositeCastling immobilityIllegal wallOrMove makpongRule
		pass passWhite passBlack passOnStalemate passOnStalemateWhite passOnStalemateBlack moveRepetitionIllegal
		stalematePieceCount shatarMateRule bikjangRule dupleCheck flagPieceSafe adjudicateFullBoard`},
	{"none", "wallingRule flipEnclosedPieces enclosingDrop chasingRule countingRule"},
	{"0", "connectNxN"},
	{"-", `promotedPieceType promotionLimit mutuallyImmuneTypes petrifyOnCaptureTypes diagonalLines castlingWins
		connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black`},
}

// harmless keys only advise a program, or only refine a rule that is in unsupported.
var harmless = strings.Fields(`variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg
	dropChecks mustDropType dropLoop firstRankPawnDrops promotionZonePawnDrops enclosingDropStart dropRegionWhite dropRegionBlack
	whiteDropRegion blackDropRegion sittuyinRookDrop dropOppositeColoredBishop dropPromoted dropNoDoubled dropNoDoubledCount
	castlingDroppedPiece shogiPawnDropMateIllegal piecePromotionOnCapture mandatoryPiecePromotion blastImmuneTypes petrifyBlastPieces
	wallingRegion wallingRegionWhite wallingRegionBlack`)

// plainKeys holds all that a config keeps as text.
var plainKeys = func() map[string]bool {
	keys := map[string]bool{}
	for key := range defaults {
		keys[key] = true
	}
	for _, group := range unsupported {
		for key := range strings.FieldsSeq(group.keys) {
			keys[key] = true
		}
	}
	for _, t := range pieceTypes {
		keys[t.regionKey(0)], keys[t.regionKey(1)] = true, true
	}
	return keys
}()
