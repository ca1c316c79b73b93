import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { COLOURS } from "../theme";
import { isWhite, kindName } from "./names";
import { Piece } from "./Piece";

/** A die that shows a piece, on a ground against which it stands out. */
export function DieFace({ letter, size }: { letter: string; size: number }): ReactNode {
  const shape = { width: size, height: size, borderRadius: size * 0.2, borderBottomWidth: size * 0.07 };
  return (
    <View style={[styles.die, shape, isWhite(letter) && styles.forWhite]}>
      <Piece letter={letter} name={kindName(letter)} size={size * 0.8} />
    </View>
  );
}

const styles = StyleSheet.create({
  die: {
    alignItems: "center",
    justifyContent: "center",
    backgroundColor: COLOURS.paper,
    borderBottomColor: "#c9b993",
    boxShadow: "0 5px 14px rgba(0, 0, 0, 0.4)",
  },
  forWhite: { backgroundColor: "#2a86ad", borderBottomColor: "#195872" },
});
