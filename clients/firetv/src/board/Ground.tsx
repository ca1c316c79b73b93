import { G, Path, Svg } from "#svg";
import { type Area, AreaKind } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { AREA_COLOURS, type BoardColours } from "../theme";
import { cellsOf, edgesOf, type Geometry } from "./geometry";

const { river, palace, whiteGoal, blackGoal } = AREA_COLOURS;

interface Props extends Geometry {
  areas: Area[];
  colours: BoardColours;
  /** The numbers of squares to show as the last move's. */
  moved?: Iterable<number>;
}

/** A board's squares in one drawing, with its palaces, river and goals. */
export function Ground({ areas, colours, moved = [], ...geometry }: Props): ReactNode {
  const { files, ranks, flipped, side } = geometry;
  const place = (at: number): number => (flipped ? files * ranks - 1 - at : at);
  const corner = (at: number): string => `M${at % files} ${Math.floor(at / files)}`;
  const stamp = (squares: number[], shape: string): string => squares.map((at) => corner(at) + shape).join("");
  const fill = (squares: number[]): string => stamp(squares, "h1v1h-1z");
  const all = Array.from({ length: files * ranks }, (_, square) => square);
  const dark = all.filter((at) => ((at % files) + ranks - Math.floor(at / files)) % 2 === 1).map(place);

  const drawArea = ({ kind, squares }: Area): ReactNode => {
    const cells = cellsOf(squares, files * ranks).map(place);
    const edges = edgesOf(cells, geometry);
    const flags = (flag: string, ink: string): ReactNode => (
      <Path d={stamp(cells, flag)} fill={ink} stroke={blackGoal} strokeWidth={0.03} strokeLinejoin="round" />
    );
    switch (kind) {
      case AreaKind.BANK:
        return <Path d={edges} stroke={river} strokeWidth={0.24} />;
      case AreaKind.PALACE:
        return (
          <>
            <Path d={fill(cells)} fill={palace} opacity={0.22} />
            <Path d={edges} stroke={palace} strokeWidth={0.08} strokeLinecap="square" />
          </>
        );
      // Each side's flag has a corner of its own, where a piece does not hide it.
      case AreaKind.WHITE_GOAL:
        return flags("m.06 .05l.32 .14l-.27 .13v.22h-.05z", whiteGoal);
      case AreaKind.BLACK_GOAL:
        return flags("m.94 .05l-.32 .14l.27 .13v.22h.05z", blackGoal);
      default:
        return null;
    }
  };
  return (
    <View style={[StyleSheet.absoluteFill, { backgroundColor: colours.light }]} aria-hidden>
      <Svg width={files * side} height={ranks * side} viewBox={`0 0 ${files} ${ranks}`}>
        <Path d={fill(dark)} fill={colours.dark} />
        <Path d={fill([...moved])} fill={colours.lastMove} />
        {areas.map((area, index) => (
          <G key={index}>{drawArea(area)}</G>
        ))}
      </Svg>
    </View>
  );
}
