import { Defs, RadialGradient, Rect, Stop, Svg } from "#svg";
import type { ReactNode } from "react";
import { StyleSheet, useWindowDimensions, View } from "react-native";
import { COLOURS, DESIGN } from "./theme";

/** Fills the window with the backdrop, and fits the design into it, inside a TV's safe margins. */
export function Stage({ children }: { children: ReactNode }): ReactNode {
  const { width, height } = useWindowDimensions();
  const scale = Math.min(width / DESIGN.width, height / DESIGN.height);
  return (
    <View style={styles.window}>
      <View style={StyleSheet.absoluteFill} aria-hidden>
        <Svg width={width} height={height}>
          <Defs>
            <RadialGradient id="backdrop" cx="28%" cy="40%" r="85%">
              <Stop offset="0" stopColor={COLOURS.glow} />
              <Stop offset="1" stopColor={COLOURS.night} />
            </RadialGradient>
          </Defs>
          <Rect width={width} height={height} fill="url(#backdrop)" />
        </Svg>
      </View>
      <View style={[styles.stage, { transform: [{ scale }] }]}>{children}</View>
    </View>
  );
}

const styles = StyleSheet.create({
  window: { flex: 1, overflow: "hidden" },
  stage: {
    position: "absolute",
    left: "50%",
    top: "50%",
    marginLeft: -DESIGN.width / 2,
    marginTop: -DESIGN.height / 2,
    width: DESIGN.width,
    height: DESIGN.height,
    paddingHorizontal: DESIGN.marginX,
    paddingVertical: DESIGN.marginY,
  },
});
