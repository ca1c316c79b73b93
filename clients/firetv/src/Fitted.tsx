import { type ReactNode, useState } from "react";
import { type LayoutChangeEvent, type StyleProp, StyleSheet, View, type ViewStyle } from "react-native";

const SMALLEST = 0.6;
const STEP = 0.02;
/** Layouts are reported in whole dp. */
const ROUNDING = 0.5;

interface Props {
  height: number;
  /** When this changes, the children are tried at their full size again. */
  content: string;
  /** Lays out the children. */
  style?: StyleProp<ViewStyle>;
  children: ReactNode;
}

/** A box of a given height. Children that would overflow it are drawn smaller, down to 60%, on lines that hold more. */
export function Fitted({ height, content, style, children }: Props): ReactNode {
  const [fit, setFit] = useState({ content, scale: 1 });
  const scale = fit.content === content ? fit.scale : 1;
  const measure = ({ nativeEvent: { layout } }: LayoutChangeEvent): void => {
    const excess = (layout.height * scale) / (height + ROUNDING);
    // Longer lines save height too, so it goes only part of the way and measures again.
    if (excess > 1) setFit({ content, scale: Math.max(SMALLEST, scale / Math.cbrt(excess) - STEP) });
  };
  const scaled = { width: `${100 / scale}%`, minHeight: height / scale, transform: [{ scale }] } as const;
  return (
    <View style={{ height }}>
      <View onLayout={measure} style={[styles.content, scaled, style]}>
        {children}
      </View>
    </View>
  );
}

const styles = StyleSheet.create({ content: { position: "absolute", transformOrigin: "top left" } });
