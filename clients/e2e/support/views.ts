import type { MessageInitShape } from "@bufbuild/protobuf";
import { Ending, HintKey, Layout, Mark, OfferKind, Palette, Phase, Side, type ViewSchema } from "@rollroom/client";

/** A message written as a plain object, which can be spread into another. */
type Plain<Shape> = Exclude<Shape, { $typeName: string } | undefined>;
export type ViewShape = Plain<MessageInitShape<typeof ViewSchema>>;
type ScreenShape = Plain<ViewShape["screen"]>;
type TableShape = Plain<ViewShape["table"]>;

const text = (words: string) => ({ text: words });
const hint = (key: HintKey, name: string, effect: string) => ({ key, name, effect });
const row = (id: string, label: string, detail?: string, value?: string) => ({
  label: { id, text: label },
  detail: detail ? text(detail) : undefined,
  value: value ? text(value) : undefined,
});
const screen = (name: string, layout: Layout, title: string, rest: ScreenShape) => ({
  name,
  layout,
  title: text(title),
  focusedRow: 0,
  hints: [hint(HintKey.OK, "OK", "choose"), hint(HintKey.BACK, "Back", "return")],
  ...rest,
});
const page = (name: string, title: string, rest: ScreenShape) => ({ screen: screen(name, Layout.PAGE, title, rest) });
const marks = (mark: Mark, squares: string) => squares.split(" ").map((square) => ({ square, mark }));

const PARAGRAPH = text(
  "Each die shows a piece, and lets you move one piece of that kind. You must use as many of the three dice as you can, in any order that you like.",
);

const TABLE = {
  phase: Phase.MOVE,
  board: {
    files: 8,
    ranks: 8,
    rows: "r.bqk..r ppp..ppp ..n..n.. ..bpp... ..B.P... ..N..N.. PPPP.PPP R.BQK..R".split(" "),
  },
  mover: Side.WHITE,
  diceSide: Side.WHITE,
  turn: 7,
  dice: [{ piece: "N", spent: true }, { piece: "B", playable: true }, { piece: "Q" }],
  lastActions: [{ slides: [{ piece: "N", from: "b1", to: "c3" }], spoken: text("Knight to c3") }],
  white: { name: "Amber Otter", connected: true },
  black: { name: "Brave Heron", connected: true },
  commitment: "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
  code: "482913",
  audience: 1,
};

const TIMED = {
  white: {
    name: "Wilhelmina Montgomery II",
    rating: 1520,
    provisional: true,
    connected: true,
    kingDanger: 91,
    clock: { leftMs: 65_000, running: true },
  },
  black: { name: "<b>شطرنج</b> 棋", rating: 1710, claimInMs: 42_000, clock: { leftMs: 3_725_000 } },
  timeControl: { initialSeconds: 300, incrementSeconds: 3 },
  cube: { value: 2 },
  rated: true,
  audience: 128,
};

const board = (title: string, rest: ScreenShape, table?: TableShape, view?: Omit<ViewShape, "screen" | "table">) => ({
  screen: screen("board", Layout.BOARD, title, {
    hints: [hint(HintKey.ARROWS, "Arrows", "choose a piece"), hint(HintKey.OK, "OK", "pick up")],
    ...rest,
  }),
  table: { ...TABLE, ...table },
  seats: [Side.WHITE],
  ...view,
});
const dialog = (name: string, title: string, rest: ScreenShape, table?: TableShape) => ({
  ...board("", {}, table),
  screen: screen(name, Layout.DIALOG, title, rest),
});

const IN_HAND = {
  focus: { cursor: "d5", inHand: "c4" },
  choices: [...marks(Mark.MOVE, "b3 b5 a6 d3 e2 f1"), ...marks(Mark.CAPTURE, "d5")],
};
const INVITATION = {
  code: "482913",
  url: "https://rollroom.games.a-long-family-name.example/?join=482913",
  qr: { size: 29, bits: Uint8Array.from({ length: 106 }, (_, n) => n * n * 37) },
};
const SETTINGS = Array.from({ length: 7 }, (_, n) =>
  row(`setting.${n}`, "Turn board for friends", "Black plays from the bottom on one remote", "Off"),
);

/** Views that use every field of the schema, at the sizes that it allows. */
export const VIEWS = {
  home: page("home", "Dice Chess", {
    body: [text("Playing as Amber Otter")],
    notice: text("No game has that code"),
    focusedRow: 2,
    rows: ["resume", "quick", "friend", "bot", "hot_seat", "watch", "more"].map((id) =>
      row(`home.${id}`, "Play a friend", "Share a code with another TV"),
    ),
  }),
  keypad: page("join", "Enter the code", {
    body: [text("It is on your friend's screen.")],
    columns: 3,
    focusedRow: 4,
    typed: { text: "482", length: 6 },
    rows: [..."123456789", "Delete", "0", "Cancel"].map((key) => row(`key.${key}`, key)),
  }),
  article: page("rules", "Spending the dice", {
    body: Array(4).fill(PARAGRAPH),
    rows: [row("rules.next", "Next")],
    page: { number: 2, count: 5 },
  }),
  list: page("leaderboard", "Leaderboard", {
    page: { number: 1, count: 9 },
    rows: Array.from({ length: 7 }, (_, n) =>
      row(`rank.${n}`, `${n + 1}. Wilhelmina Montgomery II`, undefined, "1820"),
    ),
  }),
  waiting: board(
    "Waiting for a friend",
    {
      body: [text("On the other TV choose Play a friend, then Enter a code.")],
      hints: [hint(HintKey.MENU, "Back", "menu")],
      invitation: INVITATION,
    },
    { phase: Phase.WAITING, dice: [], turn: 0, black: {}, lastActions: [], audience: 0 },
  ),
  roll: board(
    "Your roll",
    { hints: [hint(HintKey.OK, "OK", "roll")] },
    { phase: Phase.ROLL, dice: [], turn: 0 },
    { flipped: true },
  ),
  pieces: board("Your move", {}, {}, { focus: { cursor: "c4" }, choices: marks(Mark.PIECE, "c4 c1 f3") }),
  inHand: board("Your move", {}, {}, IN_HAND),
  colourBlind: board("Your move", { body: [PARAGRAPH] }, {}, { ...IN_HAND, style: { palette: Palette.COLOUR_BLIND } }),
  highContrast: board("Your move", {}, {}, { ...IN_HAND, style: { palette: Palette.HIGH_CONTRAST } }),
  paused: board("Your move", {}, { paused: true }),
  timed: board("Wilhelmina Montgomery II to move", { notice: text("No piece can move with this roll") }, TIMED, {
    seats: [],
  }),
  promotion: board("Promote to", {
    rows: ["Queen", "Rook", "Bishop", "Knight"].map((name) => row(`promote.${name.toLowerCase()}`, name)),
  }),
  fairy: board(
    "Your move",
    {},
    {
      dice: [],
      board: { files: 12, ranks: 10, rows: ["rnabqkcbanrr", ...Array(8).fill(".".repeat(12)), "RNABQKCBANRR"] },
    },
    {
      focus: { cursor: "l10" },
      choices: [...marks(Mark.STEP, "e4"), ...marks(Mark.CASTLING, "g4"), ...marks(Mark.CAPTURE, "l10")],
    },
  ),
  settings: dialog("settings", "Settings", { rows: SETTINGS }),
  menu: dialog(
    "menu",
    "Game menu",
    { rows: SETTINGS.map(({ label }) => ({ label })), page: { number: 1, count: 2 } },
    TIMED,
  ),
  share: dialog(
    "share",
    "Invite spectators",
    {
      body: [text("Choose Watch, then Enter a code, or scan this.")],
      invitation: INVITATION,
      rows: [row("share.done", "Done")],
    },
    TIMED,
  ),
  pairing: dialog(
    "phone",
    "Use a phone as a remote",
    {
      body: [text("Scan this with the phone's camera. It works once.")],
      invitation: { ...INVITATION, code: "", url: "https://chess.example.com/?pair=ABCDEFGHIJKLMNOPQRSTUVWXYZ" },
      rows: [row("phone.done", "Done"), row("phone.revoke", "Disconnect all phones")],
    },
    TIMED,
  ),
  variant: board(
    "Your move",
    {
      notice: { id: "notice.check", text: "Check!" },
      hints: [hint(HintKey.OK, "OK", "choose"), hint(HintKey.BACK, "Back", "undo a step")],
      guide: {
        piece: { letter: "G", name: "A grasshopper's long name" },
        about: PARAGRAPH.text,
        rows: "h...h...h ......... ..h.h.h.. ...cmc... hxhX@oXhh ....i.... ..h.h.h.. ......... h...h...h".split(" "),
      },
    },
    {
      ...TIMED,
      variant: "Grand menagerie",
      dice: [],
      cube: undefined,
      board: {
        files: 12,
        ranks: 12,
        rows: [
          "rwgoakcdlgwr",
          "pppppppppppp",
          ...Array<string>(8).fill(".".repeat(12)),
          "PPPPPPPPPPPP",
          "RWGOAKCDLGWR",
        ],
        pieces: "King,Rook,Pawn,Grasshopper,Archbishop,Chancellor,Lion"
          .split(",")
          .map((name) => ({ letter: name[0], name })),
        check: "f1",
      },
    },
    { focus: { cursor: "e5", inHand: "a1" }, path: ["c3"], choices: marks(Mark.STEP, "e5 c11") },
  ),
  looks: page("looks", "Colours and sound", { rows: SETTINGS.slice(4) }),
  offer: dialog(
    "offer",
    "Play for double?",
    {
      focusedRow: undefined,
      body: [text("Declining loses 2 points.")],
      rows: [row("offer.accept", "Accept"), row("offer.decline", "Decline")],
    },
    {
      ...TIMED,
      cube: { value: 2, owner: Side.BLACK },
      offer: { kind: OfferKind.DOUBLE, by: Side.BLACK },
    },
  ),
  result: dialog(
    "result",
    "You win",
    {
      body: [text("You captured the king.")],
      rows: [row("result.rematch", "Rematch"), row("result.review", "Review"), row("result.home", "Home")],
    },
    {
      phase: Phase.OVER,
      result: { winner: Side.WHITE, ending: Ending.KING_CAPTURED },
    },
  ),
};
