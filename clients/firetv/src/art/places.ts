import type { PROPS } from "./props";

/** What is drawn, then its middle, its top and its size in a picture of 400 by 240. */
export type Figure = [what: Subject, middle: number, top: number, size: number];

/** A piece's letter gives its colour, and its drawing too unless it has a name. */
export type Subject =
  { die: string; tilt: number } | { piece: string; name?: string } | { face: string } | { prop: keyof typeof PROPS };

const between = (left: string, prop: keyof typeof PROPS, right: string): Figure[] => [
  [{ piece: left }, 54, 96, 120],
  [{ piece: right }, 346, 96, 120],
  [{ prop }, 200, 22, 210],
];

const THROW: Figure[] = [
  [{ die: "n", tilt: -15 }, 80, 62, 104],
  [{ die: "r", tilt: 17 }, 316, 74, 96],
  [{ die: "Q", tilt: 4 }, 200, 16, 124],
];

/** Each picture, after the names of the screens that have it. */
const PLACES: [string[], Figure[]][] = [
  [["quick", "seeking", "proposal"], between("K", "clock", "k")],
  [["bots"], between("P", "robot", "q")],
  [["explore"], between("N", "signpost", "b")],
  [["tutorial", "rules"], between("P", "book", "p")],
  [["tournaments", "tournament", "host_tournament", "standings", "tournament_games"], between("R", "cup", "r")],
  [["history", "finished"], between("K", "scoresheet", "k")],
  [["settings"], [[{ prop: "cogs" }, 200, 4, 230]]],
  [
    ["friend", "new_game", "invitations", "recent"],
    [
      [{ prop: "tv" }, 104, 46, 184],
      [{ piece: "K" }, 104, 86, 92],
      [{ prop: "tv" }, 296, 46, 184],
      [{ piece: "k" }, 296, 86, 92],
    ],
  ],
  [
    ["friends", "manage_friends", "add_friend"],
    [
      [{ face: "owl" }, 88, 86, 110],
      [{ face: "frog" }, 312, 86, 110],
      [{ face: "fox" }, 200, 56, 150],
    ],
  ],
  [
    ["watch", "wall", "channel", "following"],
    [
      [{ prop: "tv" }, 200, 0, 240],
      [{ piece: "N" }, 240, 62, 104],
      [{ piece: "q" }, 160, 62, 104],
    ],
  ],
  [
    ["variants", "variant", "variant_group", "pick_game"],
    [
      [{ piece: "a", name: "archbishop" }, 72, 72, 144],
      [{ piece: "v", name: "valkyrie" }, 328, 72, 144],
      [{ piece: "L", name: "lion" }, 200, 24, 210],
    ],
  ],
  [
    ["leaders"],
    [
      [{ prop: "podium" }, 200, 0, 240],
      [{ piece: "Q" }, 123, 82, 90],
      [{ piece: "N" }, 277, 105, 80],
      [{ piece: "K" }, 200, 31, 120],
    ],
  ],
  [
    ["trainer", "import", "practice"],
    [
      [{ prop: "lens" }, 210, 4, 230],
      [{ piece: "n" }, 192, 42, 104],
    ],
  ],
];

/** The figures of a screen's picture, from the back to the front. Home's three dice serve any screen that has none. */
export const figuresOf = (screen: string): Figure[] => PLACES.find(([names]) => names.includes(screen))?.[1] ?? THROW;
