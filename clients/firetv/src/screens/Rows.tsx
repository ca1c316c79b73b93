import { type Row, type Screen, Side } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { Pressable, type StyleProp, StyleSheet, View, type ViewStyle } from "react-native";
import { Badge } from "../art/Badge";
import { useNames } from "../art/names";
import { Piece } from "../art/Piece";
import { hasPortrait, Portrait } from "../art/Portrait";
import { Label } from "../Label";
import { useShell, useSnapshot } from "../shell/hooks";
import { Spoken } from "../Spoken";
import { useUpright } from "../Stage";
import { letterFor } from "../table/wording";
import { COLOURS } from "../theme";
import { useSwappedAnswers } from "./danger";
import { breadthOf, isLadder } from "./words";

/** The pieces that decorate rows, by the screen's name and the label's id. */
const ICONS: Partial<Record<string, Record<string, string>>> = {
  home: {
    "home.resume": "K",
    "home.invite": "K",
    "invitations.open": "K",
    "home.quick": "Q",
    "seeking.return": "Q",
    "home.friend": "K",
    "home.bot": "N",
    "home.hot_seat": "R",
    "home.watch": "B",
    "home.explore": "N",
    "home.more": "P",
  },
  bots: {
    "bot.easy": "P",
    "bot.sleepy": "P",
    "bot.hasty": "P",
    "bot.eager": "N",
    "bot.medium": "N",
    "bot.careful": "B",
    "bot.hard": "R",
    "bot.expert": "Q",
    "bot.master": "K",
  },
};

/** A label of more characters than this needs its line to itself, as two players' names do. */
const LONG_LABEL = 22;

/** A longer one would not fit that line at the usual size. */
const FULL_LINE = 36;

/** More pieces than this in a line leave no room for their names. */
const LABELLED_TILES = 4;

interface Props {
  screen: Screen;
  /** For the column beside the board: lower rows, without their details. */
  compact?: boolean;
  /** Whose pieces the icons are. */
  side?: Side;
}

interface CellProps {
  row: Row;
  icon: string | undefined;
  focused: boolean;
  compact: boolean;
}

/** A screen's rows: a list, a grid, or for a promotion one line of pieces. */
export function Rows({ screen, compact = false, side = Side.WHITE }: Props): ReactNode {
  const { rows, focusedRow } = screen;
  const names = useNames();
  const { list, swapped } = useSwappedAnswers(screen);
  if (rows.length === 0) return null;
  const promotion = rows.every((row) => row.label?.id.startsWith("promote."));
  const columns = promotion ? rows.length : Math.max(1, screen.columns);
  const narrow = promotion && columns > LABELLED_TILES;
  const Content = narrow ? NarrowTile : columns > 1 ? Tile : Line;
  const size = columns > 1 ? styles.tile : compact ? styles.compactLine : styles.line;
  const cells = rows.map((row, index) => {
    const piece = promotion
      ? Object.keys(names).find((letter) => row.label?.id === `promote.${names[letter] ?? ""}`)
      : ICONS[screen.name]?.[row.label?.id ?? ""];
    const content = { row, icon: piece && letterFor(side, piece), focused: index === focusedRow, compact };
    return <Item key={index} index={index} style={size} Content={Content} {...content} />;
  });
  return (
    <View ref={list} style={[compact ? styles.compactList : styles.list, swapped && styles.swapped]} role="menu">
      {Array.from({ length: Math.ceil(rows.length / columns) }, (_, line) => (
        <View key={line} style={styles.across}>
          {cells.slice(line * columns, (line + 1) * columns)}
        </View>
      ))}
      {narrow && (
        <Label bold size={24} colour={COLOURS.gold} style={styles.caption}>
          {rows[focusedRow ?? 0]?.label?.text}
        </Label>
      )}
      {isLadder(screen) && (
        <Label size={20} style={styles.tileDetail}>
          {captionOf(rows[focusedRow ?? -1])}
        </Label>
      )}
      <Spoken words={rowText(rows[focusedRow ?? -1])} testID="spoken-row" />
    </View>
  );
}

interface ItemProps extends CellProps {
  index: number;
  style: ViewStyle;
  Content: (props: CellProps) => ReactNode;
}

/** A move of the focus draws only the row that it leaves and the row that it reaches. */
const Item = memo(function Item({ index, style, Content, ...content }: ItemProps): ReactNode {
  return (
    <Cell row={content.row} index={index} focused={content.focused} style={style}>
      <Content {...content} />
    </Cell>
  );
});

export function rowText(row: Row | undefined): string {
  return [row?.label, row?.value, row?.detail].flatMap((part) => part?.text ?? []).join(". ");
}

export function Cell(props: {
  row: Row;
  index: number;
  focused: boolean;
  style: StyleProp<ViewStyle>;
  children: ReactNode;
}): ReactNode {
  const { row, index, focused, style, children } = props;
  const shell = useShell();
  const upright = useUpright();
  const pressed = useSnapshot(({ okArmed }) => okArmed && focused);
  return (
    <Pressable
      testID={`row-${row.label?.id ?? index}`}
      role="menuitem"
      aria-current={focused}
      tabIndex={-1}
      onPress={() => shell.point({ case: "row", value: index })}
      style={[
        styles.cell,
        style,
        row.dangerous && styles.dangerous,
        focused && styles.focused,
        row.dangerous && focused && styles.focusedDanger,
        upright && styles.flush,
        pressed && styles.pressed,
      ]}
    >
      {children}
    </Pressable>
  );
}

function Line({ row, icon, focused, compact }: CellProps): ReactNode {
  const ink = focused ? COLOURS.night : undefined;
  const detail = compact ? undefined : row.detail?.text;
  const valueBelow = detail !== undefined && breadthOf(row.label?.text) > LONG_LABEL;
  const roll = row.label?.id === "turns.turn" ? row.label.args[1] : undefined;
  const value = (
    <Label
      bold={focused}
      size={valueBelow ? 18 : 20}
      colour={ink ?? COLOURS.gold}
      style={row.label?.id.startsWith("review.") ? styles.reading : styles.value}
      testID="value"
    >
      {row.value?.text}
    </Label>
  );
  return (
    <>
      {icon && <Piece letter={icon} size={compact ? 30 : 42} />}
      <Portrait picture={row.picture} size={compact ? 30 : 46} />
      <View style={styles.words}>
        <View style={styles.textLine}>
          <Label
            bold
            size={breadthOf(row.label?.text) > FULL_LINE ? 16 : compact ? 20 : 22}
            colour={ink}
            style={!roll && styles.words}
          >
            {roll ? row.label?.text.replace(` · ${roll}`, "") : row.label?.text}
          </Label>
          {roll && <Roll letters={roll} />}
          {!valueBelow && value}
        </View>
        <View style={styles.textLine}>
          <Label size={18} colour={ink ?? COLOURS.quiet} style={styles.words}>
            {detail}
          </Label>
          {valueBelow && value}
        </View>
      </View>
    </>
  );
}

/** The dice of a turn in a list, which its label gives as letters such as "N B Q". */
function Roll({ letters }: { letters: string }): ReactNode {
  return (
    <View style={styles.roll} role="img" aria-label={letters}>
      {letters.split(" ").map((letter, index) => (
        <Piece key={index} letter={letter} size={30} />
      ))}
    </View>
  );
}

const isBeaten = (row: Row | undefined): boolean => row?.value?.id === "bots.beaten";

/** What a tile has no room for: its detail, after the word that its tick stands for. */
function captionOf(row: Row | undefined): string {
  return [isBeaten(row) ? row?.value : undefined, row?.detail].flatMap((part) => part?.text ?? []).join(" · ");
}

function Tile({ row, icon, focused }: CellProps): ReactNode {
  const text = row.label?.text ?? "";
  const ink = focused ? COLOURS.night : undefined;
  const named = Boolean(icon) || hasPortrait(row.picture) || row.value !== undefined;
  const plainSize = text.length === 1 ? 34 : text.length === 3 ? 28 : 20;
  return (
    <>
      {icon && <Piece letter={icon} size={52} />}
      {hasPortrait(row.picture) && (
        <View style={styles.tilePortrait}>
          <Portrait picture={row.picture} size={62} />
        </View>
      )}
      <Label bold size={named ? (breadthOf(text) > 10 ? 16 : 18) : plainSize} colour={ink} style={styles.centred}>
        {text}
      </Label>
      {isBeaten(row) ? (
        <View style={styles.badge} role="img" aria-label={row.value?.text}>
          <Badge kind="tick" size={26} />
        </View>
      ) : (
        <Label size={18} colour={ink ?? COLOURS.gold}>
          {row.value?.text}
        </Label>
      )}
    </>
  );
}

function NarrowTile({ icon }: CellProps): ReactNode {
  return icon && <Piece letter={icon} size={48} />;
}

const styles = StyleSheet.create({
  list: { gap: 7 },
  compactList: { gap: 5 },
  across: { flexDirection: "row", gap: 7 },
  cell: { flex: 1, alignItems: "center", borderRadius: 12, backgroundColor: COLOURS.raised, outlineWidth: 0 },
  line: { flexDirection: "row", gap: 10, minHeight: 56, paddingHorizontal: 16, paddingVertical: 3 },
  compactLine: { flexDirection: "row", gap: 8, minHeight: 37, paddingHorizontal: 12, borderRadius: 10 },
  tile: { minHeight: 82, justifyContent: "center" },
  focused: { backgroundColor: COLOURS.gold, transform: [{ scale: 1.04 }], boxShadow: "0 3px 12px rgba(0, 0, 0, 0.45)" },
  dangerous: { backgroundColor: COLOURS.alertPanel },
  focusedDanger: { backgroundColor: COLOURS.alert },
  swapped: { flexDirection: "column-reverse" },
  // A row as wide as the screen has little room to grow.
  flush: { transform: [{ scale: 1.015 }] },
  pressed: { backgroundColor: COLOURS.goldPressed, transform: [{ scale: 0.98 }] },
  tilePortrait: { marginTop: 7 },
  caption: { marginTop: 6, textAlign: "center" },
  badge: { position: "absolute", top: 6, right: 8 },
  tileDetail: { minHeight: 52, marginTop: 4, textAlign: "center" },
  centred: { textAlign: "center" },
  roll: { flex: 1, flexDirection: "row" },
  words: { flex: 1, minWidth: 0 },
  textLine: { flexDirection: "row", alignItems: "center", gap: 10 },
  value: { maxWidth: "55%" },
  reading: { maxWidth: "78%" },
});
