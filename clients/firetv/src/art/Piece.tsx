import { Defs, G, LinearGradient, Path, Stop, Svg } from "#svg";
import { memo, type ReactNode, useId } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { COUNTER, isWhite, SHAPES } from "./shapes";

const IVORY = { lit: "#ffffff", shaded: "#e2d3b3", outline: "#2b2118", detail: "#2b2118" };
const EBONY = { lit: "#56616e", shaded: "#191e26", outline: "#090b0f", detail: "#cdd6df" };

/** The piece for a letter, which is upper case for White. */
export const Piece = memo(function Piece({ letter, size }: { letter: string; size: number }): ReactNode {
  const gradient = useId();
  const shape = SHAPES[letter.toUpperCase()] ?? COUNTER;
  const paint = isWhite(letter) ? IVORY : EBONY;
  return (
    <View aria-hidden>
      <Svg width={size} height={size} viewBox="0 0 100 100">
        <Defs>
          <LinearGradient id={gradient} gradientUnits="userSpaceOnUse" x1="32" y1="30" x2="76" y2="52">
            <Stop offset="0" stopColor={paint.lit} />
            <Stop offset="1" stopColor={paint.shaded} />
          </LinearGradient>
        </Defs>
        <Path d="M19 89a31 5 0 1 0 62 0a31 5 0 1 0-62 0z" fill="#000" opacity={0.18} />
        <G strokeWidth={3} strokeLinejoin="round" strokeLinecap="round">
          {shape.parts.map((part) => (
            <Path key={part} d={part} fill={`url(#${gradient})`} stroke={paint.outline} />
          ))}
          {shape.lines && <Path d={shape.lines} fill="none" stroke={paint.detail} strokeWidth={2.6} />}
        </G>
      </Svg>
      {shape === COUNTER && (
        <Label bold size={size * 0.46} colour={paint.detail} style={styles.letter}>
          {letter.toUpperCase()}
        </Label>
      )}
    </View>
  );
});

const styles = StyleSheet.create({ letter: { position: "absolute", top: "18%", width: "100%", textAlign: "center" } });
