import { type Die, Phase, type Table } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { Badge } from "../art/Badge";
import { DieFace } from "../art/DieFace";
import { dieText } from "../board/spoken";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { Motion, useRise } from "../motion";
import { useShell, useSnapshot } from "../shell/hooks";
import { COLOURS } from "../theme";
import { letterFor } from "./wording";

const TUMBLE_MS = 260;

/** The turn's dice, or three blanks before the first roll. A click on them rolls, as one on the board does. */
export const Dice = memo(function Dice({ table, size }: { table: Table; size: number }): ReactNode {
  const shell = useShell();
  const justRolled = useRise(table.turn) > 0;
  const toRoll = table.phase === Phase.ROLL;
  const pressed = useSnapshot(({ okArmed }) => okArmed && toRoll);
  if (table.dice.length === 0 && !toRoll) return null;
  return (
    <Pressable
      testID="dice"
      tabIndex={-1}
      disabled={table.phase === Phase.MOVE}
      onPress={() => shell.point({ case: "square", value: "a1" })}
      style={[styles.dice, { gap: size / 6 }, pressed && styles.pressed]}
    >
      {table.dice.length === 0
        ? [0, 1, 2].map((index) => <Blank key={index} size={size} />)
        : table.dice.map((die, index) => (
            <Motion
              key={`${table.turn} ${index}`}
              durationMs={justRolled ? TUMBLE_MS : 0}
              style={(between) =>
                justRolled
                  ? { transform: [{ rotate: between(`${-150 + index * 40}deg`, "0deg") }, { scale: between(0.5, 1) }] }
                  : {}
              }
            >
              <RolledDie die={die} letter={letterFor(table.diceSide, die.piece)} size={size} />
            </Motion>
          ))}
    </Pressable>
  );
});

function Blank({ size }: { size: number }): ReactNode {
  return (
    <View style={[styles.blank, { width: size, height: size, borderRadius: size * 0.2 }]} aria-hidden>
      <Label bold size={size / 2} colour={COLOURS.quiet}>
        ?
      </Label>
    </View>
  );
}

function RolledDie({ die, letter, size }: { die: Die; letter: string; size: number }): ReactNode {
  const labels = useLabels();
  const state = die.spent ? "spent" : die.playable ? "playable" : "unplayable";
  const badge = Math.min(26, size * 0.42);
  return (
    <View testID="die" role="img" aria-label={`${dieText(labels, letter)}, ${labels.die[state]}`}>
      <View style={state !== "playable" && styles[state]}>
        <DieFace letter={letter} size={size} />
      </View>
      {state !== "playable" && (
        <View style={styles.badge}>
          <Badge kind={state === "spent" ? "tick" : "cross"} size={badge} />
        </View>
      )}
    </View>
  );
}

const styles = StyleSheet.create({
  dice: { flexDirection: "row", justifyContent: "center", outlineWidth: 0 },
  pressed: { transform: [{ scale: 0.92 }] },
  blank: {
    alignItems: "center",
    justifyContent: "center",
    borderWidth: 2,
    borderStyle: "dashed",
    borderColor: "#5f7f8b",
  },
  spent: { opacity: 0.4, transform: [{ scale: 0.82 }] },
  unplayable: { opacity: 0.5 },
  badge: { position: "absolute", right: -4, bottom: -4 },
});
