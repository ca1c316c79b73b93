import { Layout, type Screen, Side, type Table, type View as ViewState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, useWindowDimensions, View } from "react-native";
import { Board } from "../board/Board";
import { FittedBoard } from "../board/FittedBoard";
import { Fitted } from "../Fitted";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { Dialog } from "../screens/Dialog";
import { Guide } from "../screens/Guide";
import { Invitation } from "../screens/Invitation";
import { Body, Notice, Prompt, Title } from "../screens/parts";
import { Plot } from "../screens/Plot";
import { Rows } from "../screens/Rows";
import { breadthOf, gistOf, isRules, LONG_TITLE } from "../screens/words";
import { SoundHint } from "../sound/SoundHint";
import { Spoken } from "../Spoken";
import { useUpright } from "../Stage";
import { COLOURS, DESIGN } from "../theme";
import { ChanceBar } from "./ChanceBar";
import { Dice } from "./Dice";
import { Clocks, CubeFace, PlayerCard } from "./PlayerCard";
import { audienceText, commitmentText, lastActionText, rollText, termsText } from "./wording";

/** The characters that fit a line at the large size. */
const ONE_LINE_TITLE = 20;
/** A window this many times as high as wide has room for large dice under the title. */
const TALL = 2;

interface Props {
  view: ViewState;
  table: Table;
  screen: Screen;
}

/** The board, and beside or around it the players with the turn or a dialog. Nothing ever covers the board. */
export function TableScreen({ view, table, screen }: Props): ReactNode {
  const [far, near] = view.flipped ? [Side.WHITE, Side.BLACK] : [Side.BLACK, Side.WHITE];
  const isDialog = screen.layout !== Layout.BOARD;
  const showPlayers = !isDialog || (fitsBetweenPlayers(screen) && !isRules(screen));
  const upright = useUpright();
  const labels = useLabels();
  const spoken = (
    <>
      <Spoken words={rollText(labels, table)} testID="spoken-roll" />
      <Spoken words={table.lastActions.at(-1)?.spoken?.text} testID="spoken-action" />
    </>
  );
  if (upright) {
    const cards = !isDialog && !screen.invitation;
    return (
      <View style={styles.column}>
        <Facts table={table} screen={screen} />
        {cards ? <PlayerCard table={table} side={far} seats={view.seats} /> : <Clocks table={table} />}
        <FittedBoard view={view} />
        {cards && <PlayerCard table={table} side={near} seats={view.seats} />}
        {cards && <ChanceBar view={view} />}
        {isDialog ? (
          <Dialog screen={screen} winner={table.result?.winner} />
        ) : (
          <UprightTurn table={table} screen={screen} />
        )}
        {spoken}
      </View>
    );
  }
  return (
    <View style={styles.table}>
      {table.board && <Board view={view} board={table.board} size={DESIGN.height - 2 * DESIGN.marginY} />}
      <View style={styles.side}>
        <Fitted height={DESIGN.height - 2 * DESIGN.marginY} content={gistOf(screen)} style={styles.stack}>
          {showPlayers ? <PlayerCard table={table} side={far} seats={view.seats} /> : <Clocks table={table} />}
          {isDialog ? <Dialog screen={screen} winner={table.result?.winner} /> : <Turn table={table} screen={screen} />}
          {!isDialog && <ChanceBar view={view} />}
          {showPlayers && <PlayerCard table={table} side={near} seats={view.seats} />}
          <Facts table={table} screen={screen} />
          <SoundHint />
        </Fitted>
      </View>
      {spoken}
    </View>
  );
}

/** The small print. The commitment takes its place in the menu and with the result, where there is time to read it. */
function Facts({ table, screen }: Omit<Props, "view">): ReactNode {
  const labels = useLabels();
  if (table.commitment && ["menu", "result"].includes(screen.name)) {
    return (
      <Label size={16} colour={COLOURS.quiet} style={styles.centred} testID="commitment">
        {commitmentText(labels, table)}
      </Label>
    );
  }
  return (
    <View style={styles.facts}>
      <Label size={16} colour={COLOURS.quiet} testID="audience">
        {audienceText(labels, table)}
      </Label>
      <Label size={16} colour={COLOURS.quiet} style={styles.terms} testID="terms">
        {termsText(labels, table)}
      </Label>
    </View>
  );
}

function fitsBetweenPlayers({ rows, body, notice, invitation, plot }: Screen): boolean {
  const lines = rows.length + body.length + (notice ? 1 : 0) + (rows.some((row) => row.detail) ? 1 : 0);
  return lines <= 4 && !invitation && !plot;
}

function Turn({ table, screen }: Omit<Props, "view">): ReactNode {
  const longTitle = breadthOf(screen.title?.text) > ONE_LINE_TITLE;
  const crowded = screen.rows.length > 0 || screen.body.length > 0 || screen.plot !== undefined;
  const steady = !crowded && !screen.invitation;
  return (
    <View style={styles.turn}>
      <View style={[styles.heading, steady && !table.variant && styles.steadyHeading]}>
        <Title screen={screen} size={screen.invitation || crowded || longTitle ? 24 : 32} centred />
        {table.cube?.owner === Side.UNSPECIFIED && !screen.invitation && <CubeFace value={table.cube.value} />}
      </View>
      {screen.invitation ? (
        <Invitation invitation={screen.invitation} centred />
      ) : table.variant ? (
        !crowded && <VariantPanel table={table} screen={screen} />
      ) : (
        <Dice table={table} size={crowded ? 56 : 92} />
      )}
      {screen.invitation ? (
        <Body screen={screen} size={18} centred />
      ) : (
        <Body screen={screen} colour={COLOURS.text} centred />
      )}
      {screen.plot && <Plot plot={screen.plot} height={60} />}
      <Rows screen={screen} compact side={table.mover} />
      <View style={[styles.advice, steady && (table.variant ? styles.steadyUnderGuide : styles.steady)]}>
        <Notice screen={screen} />
        <Prompt screen={screen} centred />
      </View>
    </View>
  );
}

/** In place of the dice: the piece in focus, or else the game's name and its last move. */
function VariantPanel({ table, screen }: Omit<Props, "view">): ReactNode {
  return (
    <View style={styles.panel}>
      {screen.guide ? (
        <Guide guide={screen.guide} />
      ) : (
        <>
          <Label bold colour={COLOURS.gold} style={styles.centred}>
            {table.variant}
          </Label>
          <Label size={18} colour={COLOURS.quiet} style={styles.centred}>
            {lastActionText(table)}
          </Label>
        </>
      )}
    </View>
  );
}

/** The turn under the board, with the dice under or beside its title. The touch bar stands in for the prompt. */
function UprightTurn({ table, screen }: Omit<Props, "view">): ReactNode {
  const { invitation, notice, body, rows } = screen;
  const { width, height } = useWindowDimensions();
  const stacked = height / width >= TALL && body.length + rows.length === 0 && !table.variant && !screen.plot;
  return (
    <View style={styles.uprightTurn}>
      <View
        style={[styles.heading, stacked ? styles.stacked : table.variant ? styles.lowHeading : styles.uprightHeading]}
      >
        <View style={stacked ? styles.newsAbove : styles.news}>
          <Title
            screen={screen}
            size={notice || breadthOf(screen.title?.text) > LONG_TITLE ? 20 : stacked ? 30 : 26}
            centred={stacked || invitation !== undefined}
          />
          <Notice screen={screen} plain />
        </View>
        {table.cube?.owner === Side.UNSPECIFIED && !invitation && <CubeFace value={table.cube.value} />}
        {!table.variant && <Dice table={table} size={stacked ? 84 : 58} />}
      </View>
      {table.variant !== "" && !invitation && body.length + rows.length === 0 && (
        <VariantPanel table={table} screen={screen} />
      )}
      {invitation && <Invitation invitation={invitation} centred />}
      <Body screen={screen} size={18} colour={COLOURS.text} centred={invitation !== undefined} />
      {screen.plot && <Plot plot={screen.plot} height={44} />}
      <Rows screen={screen} compact side={table.mover} />
    </View>
  );
}

const styles = StyleSheet.create({
  table: { flex: 1, flexDirection: "row", gap: 22 },
  column: { flexGrow: 1, gap: 8 },
  uprightTurn: { flexGrow: 1, justifyContent: "center", gap: 8, paddingHorizontal: 6 },
  uprightHeading: { minHeight: 70 },
  lowHeading: { minHeight: 46 },
  stacked: { flexWrap: "wrap" },
  newsAbove: { width: "100%", minHeight: 48, alignItems: "center", justifyContent: "center" },
  news: { flex: 1 },
  side: { flex: 1 },
  stack: { gap: 8 },
  turn: { flexGrow: 1, gap: 4, justifyContent: "space-evenly" },
  heading: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 12 },
  advice: { justifyContent: "center", gap: 8 },
  // Room for a second line and a notice, so that the dice stay put when one comes.
  steadyHeading: { minHeight: 60 },
  steady: { minHeight: 124 },
  steadyUnderGuide: { minHeight: 72 },
  panel: { minHeight: 140, justifyContent: "center", gap: 4 },
  facts: { flexDirection: "row", gap: 10, minHeight: 20, paddingHorizontal: 4 },
  terms: { flex: 1, textAlign: "right" },
  centred: { textAlign: "center" },
});
