import type { Row, Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { SmallBoard } from "../board/SmallBoard";
import { Fitted } from "../Fitted";
import { Label } from "../Label";
import { Spoken } from "../Spoken";
import { useUpright } from "../Stage";
import { COLOURS } from "../theme";
import { Body, Notice, Prompt, Title } from "./parts";
import { Cell, rowText } from "./Rows";
import { gistOf } from "./words";

const GRID_HEIGHT = 452;

/** A grid of rows that have boards, beside the body if there is one. */
export function Wall({ screen }: { screen: Screen }): ReactNode {
  const { rows, columns, focusedRow } = screen;
  const upright = useUpright();
  const lines = Math.ceil(rows.length / columns);
  const hasBody = screen.body.length > 0;
  const beside = !upright && lines > 2;
  const size = upright ? 120 : beside ? 132 : lines > 1 ? 164 : hasBody ? 188 : 256;
  const grid = Array.from({ length: lines }, (_, line) => (
    <View key={line} style={styles.line}>
      {rows.slice(line * columns, (line + 1) * columns).map((row, column) => {
        const index = line * columns + column;
        const focused = index === focusedRow;
        const style = [styles.cell, beside && styles.beside, !row.label?.args.length && styles.vacant];
        return (
          <Cell key={index} row={row} index={index} focused={focused} style={style}>
            <Game row={row} size={size} beside={beside} focused={focused} />
          </Cell>
        );
      })}
    </View>
  ));
  const title = <Title screen={screen} size={upright ? 32 : 20} />;
  const words = <Body screen={screen} size={18} colour={COLOURS.text} />;
  const fit = { height: GRID_HEIGHT, content: gistOf(screen), style: styles.stack };
  return (
    <View style={[styles.stack, styles.page]} role="menu">
      {upright ? (
        <>
          {title}
          <Notice screen={screen} />
          {grid}
          {words}
        </>
      ) : (
        <>
          <View style={styles.line}>
            {hasBody && (
              <View style={styles.words}>
                <Fitted {...fit}>
                  {title}
                  {words}
                </Fitted>
              </View>
            )}
            <View style={styles.grid}>
              <Fitted {...fit}>
                {grid}
                <Notice screen={screen} />
              </Fitted>
            </View>
          </View>
          <View style={styles.footer}>
            <Prompt screen={screen} />
            {!hasBody && title}
          </View>
        </>
      )}
      <Spoken words={rowText(rows[focusedRow ?? -1])} testID="spoken-row" />
    </View>
  );
}

/** Each player's name is at their side of the board, and a result lies over it. */
function Game({
  row,
  size,
  beside,
  focused,
}: {
  row: Row;
  size: number;
  beside: boolean;
  focused: boolean;
}): ReactNode {
  const [white = row.label?.text, black] = row.label?.args ?? [];
  const name = (words: string | undefined): ReactNode => (
    <Label bold size={beside || size > 170 ? 18 : 15} colour={focused ? COLOURS.night : undefined}>
      {words}
    </Label>
  );
  const board = (
    <View style={[styles.board, { width: size, height: size }]}>
      {row.board && <SmallBoard board={row.board} size={size} />}
      <Label bold size={24} colour={COLOURS.gold} style={styles.result} testID="value">
        {row.value?.text}
      </Label>
    </View>
  );
  if (black === undefined) return <View style={[styles.board, { height: size }]}>{name(white)}</View>;
  return beside ? (
    <>
      {board}
      <View style={styles.names}>
        {name(black)}
        {name(white)}
      </View>
    </>
  ) : (
    <>
      {name(black)}
      {board}
      {name(white)}
    </>
  );
}

const styles = StyleSheet.create({
  page: { flexGrow: 1 },
  stack: { gap: 8, justifyContent: "center" },
  line: { flexDirection: "row", gap: 8 },
  words: { width: 220 },
  grid: { flex: 1 },
  cell: { justifyContent: "center", gap: 2, padding: 5, minWidth: 0 },
  beside: { flexDirection: "row", gap: 8 },
  vacant: { opacity: 0.45 },
  board: { alignItems: "center", justifyContent: "center" },
  names: { flex: 1, alignSelf: "stretch", justifyContent: "space-between" },
  result: { position: "absolute", paddingHorizontal: 10, borderRadius: 8, backgroundColor: COLOURS.night },
  footer: { flexDirection: "row", alignItems: "center", justifyContent: "space-between", height: 26 },
});
