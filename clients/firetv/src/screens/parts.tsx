import { Button, HintKey, KeyPhase, type Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { memoOn } from "../memoOn";
import { useShell, useSnapshot } from "../shell/hooks";
import { usePointing, useUpright } from "../Stage";
import { COLOURS } from "../theme";
import { SoftKey } from "../touch/SoftKey";
import { orderedHints } from "./hints";

interface Props {
  screen: Screen;
  size?: number;
  centred?: boolean;
}

export const Title = memoOn(
  ({ screen, size, centred }: Props) => [screen.title, size, centred],
  function Title({ screen, size, centred }: Props): ReactNode {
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
  },
);

export const Body = memoOn(
  ({ screen, size, centred, colour }: Props & { colour?: string }) => [screen.body, size, centred, colour],
  function Body({ screen, size, centred, colour = COLOURS.quiet }: Props & { colour?: string }): ReactNode {
    const unpictured = screen.body.filter(({ id }) => id !== "tournament.medal"); // the podium has those
    return unpictured.map(({ text }, index) => (
      <Label key={index} size={size} colour={colour} testID="body" style={centred && styles.centred}>
        {text}
      </Label>
    ));
  },
);

/** News of the game is calm. Anything else has gone wrong, and is red. A plain notice has no panel. */
export function Notice({ screen, plain = false }: Props & { plain?: boolean }): ReactNode {
  if (!screen.notice) return null;
  const isNews = /^(ending|notice|guess)\./.test(screen.notice.id);
  return (
    <View style={!plain && [styles.notice, isNews && styles.news]} role="alert" testID="notice">
      <Label
        bold
        size={plain ? 17 : 20}
        colour={isNews ? COLOURS.gold : COLOURS.alert}
        style={!plain && styles.centred}
      >
        {screen.notice.text}
      </Label>
    </View>
  );
}

const CLICKABLE: Partial<Record<HintKey, Button>> = {
  [HintKey.OK]: Button.OK,
  [HintKey.BACK]: Button.BACK,
  [HintKey.MENU]: Button.BACK,
  [HintKey.LEFT]: Button.LEFT,
  [HintKey.RIGHT]: Button.RIGHT,
  [HintKey.DOWN]: Button.DOWN,
};

/** Draws the keys with what they do. Single keys take clicks. */
export const Prompt = memoOn(
  ({ screen, size, centred }: Props) => [screen.hints, screen.prompt, size, centred],
  function Prompt({ screen, size = 20, centred }: Props): ReactNode {
    const shell = useShell();
    const okArmed = useSnapshot((snapshot) => snapshot.okArmed);
    const hints = orderedHints(screen);
    if (hints.length === 0) return null;
    return (
      <View style={[styles.prompt, centred && styles.centredPrompt]} testID="prompt">
        {hints.map(({ key, name, effect }) => {
          const button = CLICKABLE[key];
          const cap = [styles.key, key === HintKey.OK && [styles.okKey, okArmed && styles.pressedKey]];
          return (
            <Pressable
              key={key}
              testID={`hint-${name}`}
              tabIndex={-1}
              disabled={!button}
              onPress={() => button && shell.key(button, KeyPhase.PRESS)}
              style={styles.hint}
            >
              <Label bold size={Math.max(16, size - 4)} colour={COLOURS.night} style={cap}>
                {name}
              </Label>
              <Label size={size} style={styles.shrinking}>
                {effect}
              </Label>
            </Pressable>
          );
        })}
      </View>
    );
  },
);

/** With a finger or a mouse, it has buttons that turn the page. */
export function PageNumber({ screen: { page } }: Props): ReactNode {
  const pointing = usePointing();
  const style = !useUpright() && styles.pageKey;
  const labels = useLabels();
  if (!page) return null;
  return (
    <View style={styles.pages}>
      {pointing && (
        <SoftKey id="previous" button={Button.LEFT} icon="left" label={labels.keys.previous} bare style={style} />
      )}
      <Label size={18} colour={COLOURS.quiet} testID="page">
        {labels.page(page.number, page.count)}
      </Label>
      {pointing && <SoftKey id="next" button={Button.RIGHT} icon="right" label={labels.keys.next} bare style={style} />}
    </View>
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
  shrinking: { flexShrink: 1, minWidth: 0 },
  prompt: { flexDirection: "row", flexWrap: "wrap", columnGap: 18, rowGap: 6 },
  centredPrompt: { justifyContent: "center" },
  hint: { flexDirection: "row", alignItems: "center", gap: 7, maxWidth: "100%", outlineWidth: 0 },
  key: { paddingHorizontal: 9, paddingVertical: 2, borderRadius: 12, backgroundColor: COLOURS.quiet },
  okKey: { backgroundColor: COLOURS.gold },
  pressedKey: { backgroundColor: COLOURS.goldPressed, transform: [{ scale: 0.86 }] },
  pages: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 14 },
  pageKey: { height: 28 },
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
