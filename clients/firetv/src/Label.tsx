import type { ReactNode } from "react";
import { StyleSheet, Text, type TextProps } from "react-native";
import { COLOURS } from "./theme";

interface Props extends TextProps {
  size?: number;
  bold?: boolean;
  colour?: string;
}

/** Text in the app's typeface. With nothing to say, it takes no room. */
export function Label({ size = 20, bold = false, colour = COLOURS.text, style, ...rest }: Props): ReactNode {
  if (!rest.children) return null;
  const sized = { fontSize: size, lineHeight: Math.round(size * 1.22), color: colour };
  return <Text {...rest} style={[styles.face, bold && styles.bold, sized, style]} />;
}

const styles = StyleSheet.create({
  face: { fontFamily: "Outfit, sans-serif", writingDirection: "ltr", maxWidth: "100%" },
  bold: { fontWeight: "600" },
});
