import type { View as ViewState } from "@rollroom/client";
import { type ReactNode, useState } from "react";
import { StyleSheet, View } from "react-native";
import { UPRIGHT } from "../theme";
import { Board } from "./Board";

/** A board smaller than this is no use, even to look at. */
const SMALLEST = 170;

/** The board in whatever room its neighbours leave, or nothing if that is too little. */
export function FittedBoard({ view }: { view: ViewState }): ReactNode {
  const [size, setSize] = useState(0);
  const board = view.table?.board;
  return (
    <View
      style={styles.room}
      onLayout={({ nativeEvent: { layout } }) => setSize(Math.min(layout.width, layout.height))}
    >
      <View style={styles.centre}>{board && size >= SMALLEST && <Board view={view} board={board} size={size} />}</View>
    </View>
  );
}

const styles = StyleSheet.create({
  // It takes spare room ahead of any neighbour, until the board is as wide as the screen.
  room: { flexGrow: 1000, alignSelf: "stretch", maxHeight: UPRIGHT.width - 2 * UPRIGHT.marginX },
  centre: { ...StyleSheet.absoluteFill, justifyContent: "center" },
});
