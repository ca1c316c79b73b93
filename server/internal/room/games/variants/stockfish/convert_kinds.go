package stockfish

import (
	"cmp"
	"slices"
	"strings"
)

// estimated stands for the value of a piece that the definition gives none.
const estimated = "value"

// kinds writes a section for each piece.
func (w *converter) kinds() {
	rays, trails := map[string][]ray{}, false
	for _, t := range w.used {
		var err error
		if rays[t.key], err = readBetza(w.pieces[t.key].betza); err != nil {
			w.refuse(t.key, "%v", err)
		}
		trails = trails || slices.ContainsFunc(rays[t.key], w.enPassant(t, rays[t.key]))
	}
	names := map[string]bool{}
	for _, t := range w.used {
		w.lines = append(w.lines, line{"[" + w.letters(t.key) + "]", t.key})
		name := w.name(t)
		builtIn := func(other pieceType) bool { return other != t && other.name == name }
		if name == "" || names[name] || t.custom() && slices.ContainsFunc(w.used, builtIn) {
			name = "Piece " + w.letters(t.key)
		}
		names[name] = true
		w.write(t.key, "name", name)
		w.moves(t, rays[t.key], trails)
		w.region(t)
		w.promotion(t)
		if t.pawns > 0 && w.pieces[t.key].betza == t.betza {
			w.write(t.key, "value", t.pawns)
		} else {
			w.lines = append(w.lines, line{estimated, t.key})
		}
	}
}

// name returns "" for a piece that has no usual name.
func (w *converter) name(t pieceType) string {
	p := w.pieces[t.key]
	switch {
	case t.key == "commoner" && p.letter == 'K':
		return "King"
	case !t.custom():
		return t.name
	case w.promotes(t.key, 0) || w.promotes(t.key, 1) || p.letter == 'P':
		return "Pawn"
	}
	if at := slices.IndexFunc(pieceTypes, func(t pieceType) bool { return t.betza == p.betza }); at >= 0 {
		return pieceTypes[at].name
	}
	return otherNames[p.betza]
}

// enPassant returns a test of which rays take so. Those are the captures on squares that the piece cannot simply move to.
func (w *converter) enPassant(t pieceType, rays []ray) func(ray) bool {
	takes := func(side int) bool {
		return w.reader.region("enPassantRegion"+colours[side]) != region{} && (w.inSet("enPassantTypes", side, t.key) || t.key == "pawn")
	}
	white, black := takes(0), takes(1)
	if where := w.regions("enPassantRegion"); white != black || where[0] != where[1] {
		w.refuse("enPassantTypes", "sides that differ in it or in enPassantRegion are not supported")
	}
	return func(r ray) bool {
		twin := r
		if twin.capture = false; !white || !r.capture || slices.Contains(rays, twin) {
			return false
		}
		for _, other := range rays {
			if !other.capture && r.parallel(other.step) && (other.step == r.step || other.reach != 1 || r.reach != 1) {
				w.refuse("enPassantTypes", "%s both moves and captures along a line, in different ways, which is not supported", t.key)
			}
		}
		return true
	}
}

func (w *converter) moves(t pieceType, rays []ray, trails bool) {
	var always, opening []ray
	var zones []string
	zone := func(key string, where [2]region, rays []ray) {
		exposed, safe := w.exposure(where, rays, trails)
		for i, part := range [...][2]region{exposed, safe} {
			if len(rays) > 0 && part != [2]region{} {
				zones = append(zones, bothRegions(part)+": "+spell(rays, w.enPassant(t, rays), trails && i == 0))
			}
		}
		if where != [2]region{} {
			w.checkTrails(key, t, where, rays, trails)
		}
	}
	for _, r := range rays {
		if r.opening {
			opening = append(opening, r)
		} else {
			always = append(always, r)
		}
	}
	switch t.key {
	case "pawn":
		opening = []ray{{step{0, 2}, manner{reach: 1, lame: true, opening: true}, 'D', false}}
		zone("tripleStepRegion", w.regions("tripleStepRegion"), []ray{{step{0, 3}, opening[0].manner, 'H', false}})
	case "soldier":
		sideways := func(r ray) bool { return r.x != 0 }
		zone("soldierPromotionRank", w.beyondTheRiver(), slices.DeleteFunc(slices.Clone(always), func(r ray) bool { return !sideways(r) }))
		if zones != nil {
			always = slices.DeleteFunc(always, sideways)
		}
	case "janggiCannon":
		w.refuse(t.key, "a cannon that cannot hop over or take another is not supported")
	}
	for _, first := range opening {
		farCapture := func(r ray) bool { return r.capture && r.parallel(first.step) && !r.single() }
		if trails && !first.single() && slices.ContainsFunc(always, farCapture) { // there, it could then be taken en passant
			w.refuse(t.key, "with en passant, a distant capture along the line of a first move is not supported")
		}
	}
	if w.on("doubleStep") {
		zone("doubleStepRegion", w.regions("doubleStepRegion"), opening)
	}
	w.write(t.key, "moves", cmp.Or(spell(always, w.enPassant(t, rays), trails), "none"))
	w.write(t.key, "moves_on", strings.Join(zones, "; "), "")
}

// exposure divides the squares from which moves start, by whether a double step from there crosses the enPassantRegion.
func (w *converter) exposure(where [2]region, rays []ray, trails bool) (exposed, safe [2]region) {
	crossed := w.reader.region("enPassantRegionWhite")
	leavesTrail := func(r ray) bool { return r.opening && !r.single() }
	if !trails || where == [2]region{} || crossed == w.regionOf("", "**") || !slices.ContainsFunc(rays, leavesTrail) {
		return where, safe
	}
	if len(rays) > 1 || rays[0].step != (step{0, 2}) {
		w.refuse("enPassantRegion", "a part of the board is supported only where every first move is a pawn's double step")
	}
	for side, forwards := range [...]int{1, -1} {
		for rank, row := range where[side] {
			if ahead := rank + forwards; ahead >= 0 && ahead < maxRanks {
				exposed[side][rank] = row & crossed[ahead]
			}
			safe[side][rank] = row &^ exposed[side][rank]
		}
	}
	return exposed, safe
}

// beyondTheRiver is empty if a soldier moves sideways from the start.
func (w *converter) beyondTheRiver() (where [2]region) {
	first := w.number("soldierPromotionRank", 1, w.ranks) - 1
	for rank := first; first > 0 && rank < w.ranks; rank++ {
		where[0][rank], where[1][w.ranks-1-rank] = 1<<w.files-1, 1<<w.files-1
	}
	return where
}

// checkTrails refuses first moves whose en passant is not a pawn's: a leap over
// pieces, or one that meets a promotion, where Fairy-Stockfish has only one of the two.
func (w *converter) checkTrails(key string, t pieceType, where [2]region, rays []ray, trails bool) {
	promotion := w.regions("promotionRegion")
	for _, r := range rays {
		length, unit := max(abs(r.x), abs(r.y)), step{sign(r.x), sign(r.y)}
		if !trails || !r.opening || r.single() {
			continue
		}
		if r.hop != 0 || length > 1 && !r.lame || r.step != (step{unit.x * length, unit.y * length}) {
			w.refuse(t.key, "with en passant, a first move is supported only as a slide or a straight lame leap")
		}
		for i := range 2 * w.files * w.ranks {
			side, from := i%2, square{i / 2 % w.files, i / 2 / w.files}
			last := length * cmp.Or(r.reach, maxFiles)
			for n := 1; n <= last && where[side].has(from); n++ {
				at := square{from.file + unit.x*n*(1-2*side), from.rank + unit.y*n*(1-2*side)}
				if n > 1 && w.promotes(t.key, side) && promotion[side].has(at) || n < last && promotion[1-side].has(at) {
					w.refuse(key, "a first move that could be taken en passant is not supported in a promotion region")
				}
			}
		}
	}
}

func (w *converter) region(t pieceType) {
	var where [2]region
	whole := w.regionOf("", "**")
	for side := range where {
		if where[side] = whole; cmp.Or(w.values[t.regionKey(side)], "-") != "-" {
			where[side] = w.reader.region(t.regionKey(side))
		}
	}
	if where == [2]region{whole, whole} {
		return
	}
	if t.key == "pawn" { // there, it would take en passant beyond its region
		w.refuse("mobilityRegion", "it is not supported for the built-in pawn")
	}
	if t.key != "king" && (w.on("checkCounting") || !w.on("checking")) { // there, it would give check beyond its region
		w.refuse("mobilityRegion", "it is not supported where checks are counted or forbidden")
	}
	w.write("mobilityRegion", "region", bothRegions(where))
}

func (w *converter) promotion(t pieceType) {
	present := func(side int) bool {
		return w.count(t.key, side) > 0 || w.inSet("promotionPieceTypes", side, t.key)
	}
	promotes := func(side int) bool { return w.promotes(t.key, side) && present(side) }
	w.write("promotionPieceTypes", "promotes", sided(func(side int) string {
		if !promotes(side) {
			return "never"
		}
		return cmp.Or(w.letters(w.sets["promotionPieceTypes"+colours[side]]...), "none")
	}), "never")
	w.write("nMoveRuleTypes", "progress", sided(func(side int) string {
		if w.inSet("nMoveRuleTypes", side, t.key) {
			return "one_way"
		}
		return "no"
	}), sided(func(side int) string { return yes(promotes(side)) }))
}
