import { G, Path, Svg } from "#svg";
import { memo, type ReactNode, useState } from "react";
import { StyleSheet, View } from "react-native";
import { COLOURS } from "../theme";
import { DieFace } from "./DieFace";
import { Piece } from "./Piece";
import { figuresOf, type Subject } from "./places";
import { Portrait } from "./Portrait";
import { INK } from "./portraits";
import { type Prop, PROPS } from "./props";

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

/** A few things on a board, which say what the screen of that name is for. */
export const Emblem = memo(function Emblem({ of }: { of: string }): ReactNode {
  return (
    <View style={styles.emblem} aria-hidden testID={`emblem-${of}`}>
      <Svg width={400} height={240}>
        {FLOOR.map((squares, rank) => (
          <Path key={squares} d={squares} fill={COLOURS.gold} opacity={0.3 - rank * 0.06} />
        ))}
      </Svg>
      {figuresOf(of).map(([what, middle, top, size], index) => (
        <View key={index} style={[styles.figure, { left: middle - size / 2, top }]}>
          <Drawing what={what} size={size} />
        </View>
      ))}
    </View>
  );
});

function Drawing({ what, size }: { what: Subject; size: number }): ReactNode {
  if ("piece" in what) return <Piece letter={what.piece} name={what.name} size={size} />;
  if ("face" in what) return <Portrait picture={what.face} size={size} />;
  if ("die" in what) {
    return (
      <View style={{ transform: [{ rotate: `${what.tilt}deg` }] }}>
        <DieFace letter={what.die} size={size} />
      </View>
    );
  }
  const { parts, lines }: Prop = PROPS[what.prop];
  return (
    <Svg width={size} height={size} viewBox="0 0 100 100">
      <G stroke={INK} strokeWidth={1.8} strokeLinejoin="round" strokeLinecap="round">
        {parts.map(([path, colour]) => (
          <Path key={path} d={path} fill={colour} />
        ))}
        {lines && <Path d={lines} fill="none" />}
      </G>
    </Svg>
  );
}

/** A picture of the emblem's size in whatever height is spare, or nothing if that is little. */
export function FittedEmblem({ children }: { children: ReactNode }): ReactNode {
  const [scale, setScale] = useState(0);
  return (
    <View style={styles.room} onLayout={({ nativeEvent }) => setScale(nativeEvent.layout.height / 250)}>
      <View style={[styles.fitted, { transform: [{ scale }] }]}>{scale > 0.3 && children}</View>
    </View>
  );
}

const styles = StyleSheet.create({
  emblem: { width: 400, height: 240 },
  figure: { position: "absolute" },
  room: { flexGrow: 1, maxHeight: 240 },
  fitted: { position: "absolute", left: "50%", top: "50%", marginLeft: -200, marginTop: -120 },
});
