import { Layout, type Screen, Side, type Table, type View as ViewState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Board } from "../board/Board";
import { Label } from "../Label";
import { Dialog } from "../screens/Dialog";
import { Invitation } from "../screens/Invitation";
import { Body, Notice, Prompt, Title } from "../screens/parts";
import { Rows } from "../screens/Rows";
import { COLOURS } from "../theme";
import { Dice } from "./Dice";
import { Clocks, CubeFace, PlayerCard } from "./PlayerCard";
import { audienceText, commitmentText, termsText } from "./wording";

/** The characters that fit a line at the large size. */
const ONE_LINE_TITLE = 20;

interface Props {
  view: ViewState;
  table: Table;
  screen: Screen;
}

/** The board, and beside it the players with the turn or a dialog between them. Nothing ever covers the board. */
export function TableScreen({ view, table, screen }: Props): ReactNode {
  const [far, near] = view.flipped ? [Side.WHITE, Side.BLACK] : [Side.BLACK, Side.WHITE];
  const isDialog = screen.layout !== Layout.BOARD;
  const showPlayers = !isDialog || fitsBetweenPlayers(screen);
  return (
    <View style={styles.table}>
      {table.board && <Board view={view} board={table.board} />}
      <View style={styles.side}>
        {showPlayers ? <PlayerCard table={table} side={far} seats={view.seats} /> : <Clocks table={table} />}
        {isDialog ? <Dialog screen={screen} /> : <Turn table={table} screen={screen} />}
        {showPlayers && <PlayerCard table={table} side={near} seats={view.seats} />}
        <Facts table={table} screen={screen} />
      </View>
      <View style={styles.spoken} aria-live="polite">
        <Label>{table.lastActions.at(-1)?.spoken?.text}</Label>
      </View>
    </View>
  );
}

/** The small print. The commitment takes its place in the menu and with the result, where there is time to read it. */
function Facts({ table, screen }: Omit<Props, "view">): ReactNode {
  if (table.commitment && ["menu", "result"].includes(screen.name)) {
    return (
      <Label size={16} colour={COLOURS.quiet} style={styles.centred} testID="commitment">
        {commitmentText(table)}
      </Label>
    );
  }
  return (
    <View style={styles.facts}>
      <Label size={16} colour={COLOURS.quiet} testID="audience">
        {audienceText(table)}
      </Label>
      <Label size={16} colour={COLOURS.quiet} numberOfLines={1} style={styles.terms} testID="terms">
        {termsText(table)}
      </Label>
    </View>
  );
}

function fitsBetweenPlayers({ rows, body, notice, invitation }: Screen): boolean {
  const lines = rows.length + body.length + (notice ? 1 : 0) + (rows.some((row) => row.detail) ? 1 : 0);
  return lines <= 4 && !invitation;
}

function Turn({ table, screen }: Omit<Props, "view">): ReactNode {
  const longTitle = (screen.title?.text.length ?? 0) > ONE_LINE_TITLE;
  const crowded = screen.rows.length > 0 || screen.body.length > 0;
  return (
    <View style={styles.turn}>
      <View style={[styles.heading, !crowded && !screen.invitation && styles.steadyHeading]}>
        <Title screen={screen} size={screen.invitation || crowded || longTitle ? 24 : 32} centred />
        {table.cube?.owner === Side.UNSPECIFIED && !screen.invitation && <CubeFace value={table.cube.value} />}
      </View>
      {screen.invitation ? (
        <Invitation invitation={screen.invitation} centred />
      ) : (
        <Dice table={table} size={crowded ? 56 : 92} />
      )}
      {screen.invitation ? (
        <Body screen={screen} size={18} centred />
      ) : (
        <Body screen={screen} colour={COLOURS.text} centred />
      )}
      <Rows screen={screen} compact side={table.mover} />
      <View style={[styles.advice, !crowded && !screen.invitation && styles.steady]}>
        <Notice screen={screen} />
        <Prompt screen={screen} centred />
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  table: { flex: 1, flexDirection: "row", gap: 22 },
  side: { flex: 1, gap: 8 },
  turn: { flex: 1, justifyContent: "space-evenly" },
  heading: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 12 },
  advice: { justifyContent: "center", gap: 8 },
  // Room for a second line and a notice, so that the dice stay put when one comes.
  steadyHeading: { minHeight: 60 },
  steady: { minHeight: 124 },
  facts: { flexDirection: "row", gap: 10, height: 20, paddingHorizontal: 4 },
  terms: { flex: 1, textAlign: "right" },
  centred: { textAlign: "center" },
  spoken: { position: "absolute", width: 1, height: 1, overflow: "hidden", opacity: 0 },
});
