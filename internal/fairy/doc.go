// Package fairy plays chess variants whose pieces are defined in XBetza notation.
//
// [ParseMovement] compiles one piece, and [ParseVariant] a whole variant. A
// [Position] lists its legal moves, [Entries] says which squares a person chooses
// to enter each, and a [Game] adds the endings. A search tries moves on a
// [Line]. The package is pure, and what it has parsed is safe for concurrent use.
// docs/xbetza.md has the notation.
//
// Other programs get engine/fairy, which leaves out the search and the [Rules].
package fairy
