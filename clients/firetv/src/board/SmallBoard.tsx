import type { SmallBoard as Position } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { View } from "react-native";
import { Piece } from "../art/Piece";
import { usePalette } from "../surroundings";
import { boardColours } from "../theme";
import { cellsOf } from "./geometry";
import { Ground } from "./Ground";

/** A position to look at. `size` is its longer side. */
export const SmallBoard = memo(function SmallBoard({ board, size }: { board: Position; size: number }): ReactNode {
  const { files, ranks, occupied, letters, pieces, moved, areas } = board;
  const colours = boardColours(usePalette());
  const side = size / Math.max(files, ranks);
  return (
    <View style={{ width: files * side, height: ranks * side }} testID="small-board" aria-hidden>
      <Ground {...{ files, ranks, side, areas, colours, moved }} flipped={false} />
      {cellsOf(occupied, files * ranks).map((at, index) => {
        const letter = letters.charAt(index);
        const kind = pieces.find((piece) => piece.letter === letter.toUpperCase());
        return (
          <View
            key={at}
            style={{ position: "absolute", left: (at % files) * side, top: Math.floor(at / files) * side }}
          >
            <Piece letter={letter} size={side} name={kind?.name} altered={kind?.altered} />
          </View>
        );
      })}
    </View>
  );
});
