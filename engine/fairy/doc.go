// Package fairy plays chess variants whose pieces are defined in XBetza notation.
//
// [ParseMovement] compiles one piece, and [ParseVariant] a whole variant. A
// [Position] lists its legal moves, [Entries] says which squares a person chooses
// to enter each, and a [Game] adds the endings. The package is pure, and what it
// has parsed is safe for concurrent use. docs/xbetza.md has the notation.
package fairy

// The work is done in internal/fairy. Its types are wrapped, not aliased, so that
// they can gain and lose methods and fields without changing a released API.
