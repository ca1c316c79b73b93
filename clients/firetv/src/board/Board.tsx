import { type Board as BoardState, type Choice, Layout, type View as ViewState } from "@rollroom/client";
import { memo, type ReactNode, useEffect, useState } from "react";
import { StyleSheet, View } from "react-native";
import { useNames } from "../art/names";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { memoOn } from "../memoOn";
import { useRise } from "../motion";
import { useShell } from "../shell/hooks";
import { Spoken } from "../Spoken";
import { usePalette } from "../surroundings";
import { boardColours } from "../theme";
import { changesBy } from "./changes";
import { routeOf } from "./route";
import { Cursor } from "./Cursor";
import { boxOf, type Geometry, pieceOn, squareName } from "./geometry";
import { Ground } from "./Ground";
import { squareText } from "./spoken";
import { Square } from "./Square";

/** The frame's width for each unit of the board's size. */
const FRAME_SHARE = 0.039;
/** A frame narrower than this has no room for coordinates. */
const LETTERED_FRAME = 13;

interface Props {
  view: ViewState;
  board: BoardState;
  /** Of the longer side, frame included. */
  size: number;
}

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Whether OK acts on the board, and not on a row. */
const hasKeys = ({ screen }: ViewState): boolean => screen?.layout === Layout.BOARD && screen.rows.length === 0;

function boardReads({ view, board, size }: Props): unknown[] {
  return [view.table, view.choices, view.path, view.flipped, hasKeys(view), board, size];
}

export const Board = memoOn(boardReads, function Board({ view, board, size }: Props): ReactNode {
  const { files, ranks, rows, areas } = board;
  const side = Math.round((size * (1 - 2 * FRAME_SHARE)) / Math.max(files, ranks));
  const frame = (size - side * Math.max(files, ranks)) / 2;
  const geometry = { files, ranks, flipped: view.flipped, side };
  const colours = boardColours(usePalette());
  const marks = new Map(view.choices.map(({ square, mark }) => [square, mark]));
  const { lastActions = [], actionCount = 0 } = view.table ?? {};
  const fresh = useRise(actionCount);
  const { origins, paths, taken } = changesBy(fresh > 0 ? lastActions.slice(-fresh) : []);
  const slides = lastActions.flatMap((action) => action.slides);
  const moved = new Set(slides.flatMap(({ from, to }) => [from, to]));

  const square = (file: number, rank: number): ReactNode => {
    const name = squareName(file, rank);
    const box = boxOf(geometry, name);
    const origin = boxOf(geometry, origins.get(name) ?? name);
    const path = paths.get(name) ?? [];
    return (
      <Square
        key={name}
        name={name}
        ground={areas.length > 0 ? undefined : (file + rank) % 2 === 0 ? colours.dark : colours.light}
        piece={pieceOn(rows, name)}
        mark={marks.get(name)}
        lastMove={moved.has(name)}
        checked={board.check === name}
        step={view.path.lastIndexOf(name) + 1}
        colours={colours}
        change={origins.has(name) || taken.has(name) ? actionCount : undefined}
        fromX={origin.left - box.left}
        fromY={origin.top - box.top}
        route={path.length > 0 ? JSON.stringify(routeOf(geometry, origins.get(name) ?? name, path)) : undefined}
        taken={taken.get(name)}
        {...box}
      />
    );
  };
  return (
    <View style={[styles.frame, { padding: frame, borderRadius: frame * 0.75 }]} testID="board">
      <View style={[styles.squares, { width: files * geometry.side, height: ranks * geometry.side }]}>
        {frame >= LETTERED_FRAME && <Coordinates {...geometry} frame={frame} />}
        {areas.length > 0 && <Ground {...geometry} areas={areas} colours={colours} />}
        {upTo(ranks).flatMap((rank) => upTo(files).map((file) => square(file, rank)))}
        <Cursor geometry={geometry} rows={rows} colours={colours} hasKeys={hasKeys(view)} />
      </View>
      <SpokenCursor choices={view.choices} rows={rows} />
    </View>
  );
});

/** How long the cursor rests before its square is spoken. A run of arrows says nothing, and needs no layout. */
const SPEAK_AFTER_MS = 250;

function SpokenCursor({ choices, rows }: { choices: Choice[]; rows: readonly string[] }): ReactNode {
  const cursor = useRestingCursor();
  const names = useNames();
  const labels = useLabels();
  const choice = choices.find(({ square, press }) => square === cursor && press.length > 0);
  const words =
    choice &&
    squareText(labels, names, { name: choice.square, piece: pieceOn(rows, choice.square), mark: choice.mark });
  return <Spoken words={words} testID="spoken-cursor" />;
}

/** The square on which the cursor last rested. A move renders nothing until then. */
function useRestingCursor(): string | undefined {
  const shell = useShell();
  const [rested, setRested] = useState<string>();
  useEffect(() => {
    let square: string | undefined;
    let resting: ReturnType<typeof setTimeout> | undefined;
    const follow = (): void => {
      const cursor = shell.snapshot().focus?.cursor;
      if (cursor === square) return;
      square = cursor;
      clearTimeout(resting);
      resting = setTimeout(() => setRested(cursor), SPEAK_AFTER_MS);
    };
    follow();
    const unsubscribe = shell.subscribe(follow);
    return () => {
      unsubscribe();
      clearTimeout(resting);
    };
  }, [shell]);
  return rested;
}

const Coordinates = memo(function Coordinates({ frame, ...geometry }: Geometry & { frame: number }): ReactNode {
  const { files, ranks, side } = geometry;
  const labels = [
    ...upTo(files).map((file) => {
      const name = squareName(file, 0);
      return { text: name.charAt(0), left: boxOf(geometry, name).left, top: ranks * side, width: side, height: frame };
    }),
    ...upTo(ranks).map((rank) => {
      const { top } = boxOf(geometry, squareName(0, rank));
      return { text: String(rank + 1), left: -frame, top, width: frame, height: side };
    }),
  ];
  return labels.map(({ text, ...box }) => (
    <View key={text} style={[styles.coordinate, box]} aria-hidden>
      <Label bold size={frame * 0.76} colour="#e6d3ae">
        {text}
      </Label>
    </View>
  ));
});

const styles = StyleSheet.create({
  frame: {
    alignSelf: "center",
    backgroundColor: "#46301f",
    boxShadow: "inset 0 0 0 1.5px #74553a, 0 8px 26px rgba(0, 0, 0, 0.5)",
  },
  squares: { boxShadow: "0 0 0 1.5px #24170d" },
  coordinate: { position: "absolute", alignItems: "center", justifyContent: "center" },
});
