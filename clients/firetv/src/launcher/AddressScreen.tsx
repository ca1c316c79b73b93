import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { COLOURS, DESIGN } from "../theme";
import { socketUrl } from "./address";
import { focusedKey, type Keypad, KEYS } from "./keypad";
import { addressLabels } from "./labels";

interface Props {
  keypad: Keypad;
  /** The platform's, as a BCP 47 tag. */
  locale: string;
  onPoint: (key: string) => void;
}

/** Asks for the server's address. It is drawn on a Stage. */
export function AddressScreen({ keypad, locale, onPoint }: Props): ReactNode {
  const url = socketUrl(keypad.text);
  const labels = addressLabels(locale);
  const shown: Partial<Record<string, string>> = labels.keys;
  const spoken: typeof shown = { ...labels.keys, ...labels.spoken };
  const hint = keypad.refused ? labels.refused : (url ?? labels.example);
  const focused = focusedKey(keypad);
  return (
    <View style={styles.screen} testID="screen-address">
      <Label bold size={36} role="heading">
        {labels.title}
      </Label>
      <View style={styles.field}>
        <Label bold size={28} numberOfLines={1} ellipsizeMode="head" style={styles.text} testID="address">
          {keypad.text}
        </Label>
        <View style={styles.caret} />
      </View>
      <Label colour={keypad.refused ? COLOURS.alert : COLOURS.quiet} numberOfLines={1} testID="hint">
        {hint}
      </Label>
      <View style={styles.keys} aria-live="polite" aria-label={spoken[focused] ?? focused}>
        {KEYS.map((keys, line) => (
          <View key={line} style={styles.line}>
            {keys.map((key) => (
              <View key={key} style={[styles.key, key === focused && styles.focused]} onPointerUp={() => onPoint(key)}>
                <Label
                  bold
                  size={24}
                  colour={key === focused ? COLOURS.night : COLOURS.text}
                  testID={key === focused ? "focused-key" : undefined}
                >
                  {shown[key] ?? key}
                </Label>
              </View>
            ))}
          </View>
        ))}
      </View>
      <Label colour={COLOURS.quiet}>{labels.prompt}</Label>
    </View>
  );
}

const styles = StyleSheet.create({
  screen: {
    flex: 1,
    justifyContent: "center",
    paddingHorizontal: DESIGN.marginX,
  },
  field: {
    flexDirection: "row",
    alignItems: "center",
    height: 56,
    marginVertical: 12,
    paddingHorizontal: 18,
    borderRadius: 12,
    borderWidth: 2,
    borderColor: COLOURS.quiet,
    backgroundColor: COLOURS.panel,
  },
  text: { flexShrink: 1 },
  caret: { width: 3, height: 32, marginLeft: 2, backgroundColor: COLOURS.gold },
  keys: { marginVertical: 14, marginHorizontal: -4 },
  line: { flexDirection: "row" },
  key: {
    flex: 1,
    height: 47,
    margin: 4,
    alignItems: "center",
    justifyContent: "center",
    borderRadius: 12,
    backgroundColor: COLOURS.raised,
  },
  focused: { backgroundColor: COLOURS.gold, borderRadius: 24, transform: [{ scale: 1.04 }] },
});
