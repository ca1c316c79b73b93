import { Svg } from "#svg";
import { Mark } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Piece } from "../art/Piece";
import { usePalette } from "../surroundings";
import { boardColours } from "../theme";
import { MarkShape } from "./Square";

const SIDE = 76;
const FILES = 4;

const SQUARES: { piece?: string; mark?: Mark }[] = [
  { piece: "k" },
  {},
  { piece: "r", mark: Mark.CAPTURE },
  { mark: Mark.MOVE },
  { piece: "N", mark: Mark.PIECE },
  { piece: "P" },
  { mark: Mark.MOVE },
  {},
];

/** A corner of a board, to judge the palette by while no game is in sight. */
export function PaletteSample(): ReactNode {
  const colours = boardColours(usePalette());
  return (
    <View style={styles.sample} aria-hidden>
      {SQUARES.map(({ piece, mark }, index) => (
        <View
          key={index}
          style={{ backgroundColor: (index + Math.floor(index / FILES)) % 2 ? colours.dark : colours.light }}
        >
          <Svg width={SIDE} height={SIDE} viewBox="0 0 100 100">
            {mark && <MarkShape mark={mark} colours={colours} />}
          </Svg>
          <View style={StyleSheet.absoluteFill}>{piece && <Piece letter={piece} size={SIDE} />}</View>
        </View>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  sample: {
    flexDirection: "row",
    flexWrap: "wrap",
    alignSelf: "center",
    width: FILES * SIDE,
    marginBottom: 16,
    borderRadius: 12,
    overflow: "hidden",
  },
});
