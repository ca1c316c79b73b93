import type { Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { COLOURS } from "../theme";

interface Props {
  screen: Screen;
  size?: number;
  centred?: boolean;
}

export function Title({ screen, size, centred }: Props): ReactNode {
  return (
    <Label
      bold
      size={size}
      role="heading"
      aria-live="polite"
      testID="title"
      style={[styles.title, centred && styles.centred]}
    >
      {screen.title?.text}
    </Label>
  );
}

export function Body({ screen, size, centred }: Props): ReactNode {
  return screen.body.map(({ text }, index) => (
    <Label key={index} size={size} colour={COLOURS.quiet} testID="body" style={centred && styles.centred}>
      {text}
    </Label>
  ));
}

export function Notice({ screen }: Props): ReactNode {
  if (!screen.notice) return null;
  return (
    <View style={styles.notice} role="alert" testID="notice">
      <Label bold size={19} colour={COLOURS.alert} style={styles.centred}>
        {screen.notice.text}
      </Label>
    </View>
  );
}

export function Prompt({ screen, size, centred }: Props): ReactNode {
  return (
    <Label size={size} colour={COLOURS.gold} testID="prompt" style={centred && styles.centred}>
      {screen.prompt?.text}
    </Label>
  );
}

export function PageNumber({ screen: { page } }: Props): ReactNode {
  return (
    <Label size={18} colour={COLOURS.quiet} testID="page">
      {page && `Page ${page.number} of ${page.count}`}
    </Label>
  );
}

/** A box for each character wanted, with the next one lit. */
export function TypedDigits({ screen: { typed } }: Props): ReactNode {
  if (!typed) return null;
  return (
    <View style={styles.typed} testID="typed">
      {Array.from({ length: typed.length }, (_, index) => (
        <View key={index} style={[styles.digit, index === typed.text.length && styles.nextDigit]}>
          <Label bold size={40}>
            {typed.text[index]}
          </Label>
        </View>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  title: { flexShrink: 1 },
  centred: { textAlign: "center" },
  notice: { paddingHorizontal: 14, paddingVertical: 7, borderRadius: 12, backgroundColor: COLOURS.alertPanel },
  typed: { flexDirection: "row", gap: 9, marginVertical: 8 },
  digit: {
    flex: 1,
    height: 72,
    alignItems: "center",
    justifyContent: "center",
    borderRadius: 12,
    borderWidth: 2,
    borderColor: "#47697a",
    backgroundColor: COLOURS.night,
  },
  nextDigit: { borderColor: COLOURS.gold, borderBottomWidth: 6 },
});
