import { Path, Svg } from "#svg";
import { memo, type ReactNode, useState } from "react";
import { StyleSheet, View } from "react-native";
import { COLOURS } from "../theme";
import { DieFace } from "./DieFace";

const THROW = [
  { letter: "n", left: 28, top: 62, size: 104, rotate: "-15deg" },
  { letter: "r", left: 268, top: 74, size: 96, rotate: "17deg" },
  { letter: "Q", left: 138, top: 16, size: 124, rotate: "4deg" },
];

/** A point on a board that recedes: files count from its middle, and ranks from its near edge. */
function onFloor(file: number, rank: number): string {
  const depth = 1 / (1 + rank * 0.16);
  return `${200 + file * 56 * depth} ${-20 + 260 * depth}`;
}

const FLOOR = [0, 1, 2, 3, 4].map((rank) =>
  [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5]
    .filter((_, index) => (index + rank) % 2 === 0)
    .map((f) => `M${onFloor(f, rank)}L${onFloor(f + 1, rank)} ${onFloor(f + 1, rank + 1)} ${onFloor(f, rank + 1)}z`)
    .join(""),
);

/** Three dice thrown on to a board. */
export const Emblem = memo(function Emblem(): ReactNode {
  return (
    <View style={styles.emblem} aria-hidden>
      <Svg width={400} height={240}>
        {FLOOR.map((squares, rank) => (
          <Path key={squares} d={squares} fill={COLOURS.gold} opacity={0.3 - rank * 0.06} />
        ))}
      </Svg>
      {THROW.map(({ letter, size, rotate, left, top }) => (
        <View key={letter} style={[styles.die, { left, top, transform: [{ rotate }] }]}>
          <DieFace letter={letter} size={size} />
        </View>
      ))}
    </View>
  );
});

/** The emblem in whatever height is spare, or nothing if that is little. */
export function FittedEmblem(): ReactNode {
  const [scale, setScale] = useState(0);
  return (
    <View style={styles.room} onLayout={({ nativeEvent }) => setScale(nativeEvent.layout.height / 250)}>
      <View style={[styles.fitted, { transform: [{ scale }] }]}>{scale > 0.3 && <Emblem />}</View>
    </View>
  );
}

const styles = StyleSheet.create({
  emblem: { width: 400, height: 240 },
  die: { position: "absolute" },
  room: { flexGrow: 1, maxHeight: 240 },
  fitted: { position: "absolute", left: "50%", top: "50%", marginLeft: -200, marginTop: -120 },
});
