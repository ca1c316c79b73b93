import type { Bracket as BracketState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { COLOURS } from "../theme";

/** A knockout's tree, from its players on the left to the last tie on the right. Those who are out are dimmed. */
export function Bracket({ bracket: { names, slots, marked } }: { bracket: BracketState }): ReactNode {
  const branch = (slot: number, rounds: number): ReactNode => {
    const player = slots[slot] ?? 0;
    const winner = slots[(slot - 1) >> 1];
    const isMarked = player > 0 && player === marked;
    return (
      <View style={styles.branch}>
        {rounds > 1 && <View style={{ flex: rounds - 1 }}>{tie(slot, rounds - 1)}</View>}
        <View style={[styles.slot, isMarked && styles.marked, !!winner && winner !== player && styles.out]}>
          <Label bold={winner === player} size={16} colour={isMarked ? COLOURS.night : undefined} numberOfLines={1}>
            {names[player - 1]}
          </Label>
        </View>
      </View>
    );
  };
  const tie = (slot: number, rounds: number): ReactNode => (
    <View style={styles.tie}>
      <View style={styles.fork} />
      {branch(2 * slot + 1, rounds)}
      {branch(2 * slot + 2, rounds)}
    </View>
  );
  return (
    <View testID="bracket" aria-hidden>
      {tie(0, Math.log2(slots.length + 1) - 1)}
    </View>
  );
}

const styles = StyleSheet.create({
  tie: { gap: 4, paddingRight: 10 },
  fork: {
    position: "absolute",
    top: "25%",
    bottom: "25%",
    right: 0,
    width: 10,
    borderWidth: 2,
    borderLeftWidth: 0,
    borderColor: COLOURS.quiet,
  },
  branch: { flexDirection: "row", alignItems: "center" },
  slot: {
    flex: 1,
    minWidth: 0,
    height: 26,
    justifyContent: "center",
    paddingHorizontal: 6,
    borderRadius: 6,
    backgroundColor: COLOURS.raised,
  },
  marked: { backgroundColor: COLOURS.gold },
  out: { opacity: 0.55 },
});
