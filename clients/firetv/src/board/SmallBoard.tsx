import { Path, Svg } from "#svg";
import type { SmallBoard as Position } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { View } from "react-native";
import { Piece } from "../art/Piece";
import { usePalette } from "../surroundings";
import { boardColours } from "../theme";

/** A position to look at. `size` is its longer side. */
export const SmallBoard = memo(function SmallBoard({ board, size }: { board: Position; size: number }): ReactNode {
  const { files, ranks, occupied, letters, pieces, moved } = board;
  const colours = boardColours(usePalette());
  const side = size / Math.max(files, ranks);
  const box = { width: files * side, height: ranks * side };
  const rowOf = (square: number): number => Math.floor(square / files);
  const outline = (some: number[]): string => some.map((at) => `M${at % files} ${rowOf(at)}h1v1h-1z`).join("");
  const squares = Array.from({ length: files * ranks }, (_, square) => square);
  const dark = squares.filter((at) => ((at % files) + ranks - rowOf(at)) % 2 === 1);
  const taken = squares.filter((at) => (occupied[at >> 3] ?? 0) & (0x80 >> (at & 7)));
  return (
    <View style={[box, { backgroundColor: colours.light }]} testID="small-board" aria-hidden>
      <Svg {...box} viewBox={`0 0 ${files} ${ranks}`}>
        <Path d={outline(dark)} fill={colours.dark} />
        <Path d={outline([...moved])} fill={colours.lastMove} />
      </Svg>
      {taken.map((at, index) => {
        const letter = letters.charAt(index);
        const name = pieces.find((piece) => piece.letter === letter.toUpperCase())?.name;
        return (
          <View key={at} style={{ position: "absolute", left: (at % files) * side, top: rowOf(at) * side }}>
            <Piece letter={letter} size={side} name={name} />
          </View>
        );
      })}
    </View>
  );
});
