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
      style={[styles.shrinking, centred && styles.centred]}
    >
      {screen.title?.text}
    </Label>
  );
}

export function Body({ screen, size, centred, colour = COLOURS.quiet }: Props & { colour?: string }): ReactNode {
  return screen.body.map(({ text }, index) => (
    <Label key={index} size={size} colour={colour} testID="body" style={centred && styles.centred}>
      {text}
    </Label>
  ));
}

/** News of the game is calm. Anything else has gone wrong, and is red. */
export function Notice({ screen }: Props): ReactNode {
  if (!screen.notice) return null;
  const isNews = /^(ending|notice)\./.test(screen.notice.id);
  return (
    <View style={[styles.notice, isNews && styles.news]} role="alert" testID="notice">
      <Label bold size={19} colour={isNews ? COLOURS.gold : COLOURS.alert} style={styles.centred}>
        {screen.notice.text}
      </Label>
    </View>
  );
}

/** Draws "OK: roll · Back: menu" as keys with what they do, and any other wording as it is. */
export function Prompt({ screen, size = 20, centred }: Props): ReactNode {
  if (!screen.prompt) return null;
  return (
    <View style={[styles.prompt, centred && styles.centredPrompt]} testID="prompt">
      {screen.prompt.text.split(" · ").map((hint) => {
        const [, key, effect = hint] = /^([^:]{1,16}): (.+)$/.exec(hint) ?? [];
        return (
          <View key={hint} style={styles.hint}>
            <Label bold size={size - 4} colour={COLOURS.night} style={[styles.key, key === "OK" && styles.okKey]}>
              {key}
            </Label>
            <Label size={size} style={styles.shrinking}>
              {effect}
            </Label>
          </View>
        );
      })}
    </View>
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
  shrinking: { flexShrink: 1 },
  prompt: { flexDirection: "row", flexWrap: "wrap", columnGap: 18, rowGap: 6 },
  centredPrompt: { justifyContent: "center" },
  hint: { flexDirection: "row", alignItems: "center", gap: 7, maxWidth: "100%" },
  key: { paddingHorizontal: 9, paddingVertical: 2, borderRadius: 12, backgroundColor: COLOURS.quiet },
  okKey: { backgroundColor: COLOURS.gold },
  centred: { textAlign: "center" },
  notice: { paddingHorizontal: 14, paddingVertical: 7, borderRadius: 12, backgroundColor: COLOURS.alertPanel },
  news: { backgroundColor: COLOURS.raised },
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
