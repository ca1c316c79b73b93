import { type ReactNode, useState, useSyncExternalStore } from "react";
import { StyleSheet, TextInput, View } from "react-native";
import { useLabels } from "../labels/context";
import { useShell } from "../shell/hooks";
import { COLOURS } from "../theme";
import { SoftButton } from "../touch/SoftKey";

/** Far longer than any name, so that the server says what the limit is, and far shorter than a frame. */
const MAX_LENGTH = 200;

/** Where the platform has a keyboard, a field for any name. A refused name stays in it, under the server's notice. */
export function NameField(): ReactNode {
  const { name, hasKeyboard, subscribe } = useShell();
  const text = useSyncExternalStore(subscribe, () => name.text);
  const [focused, setFocused] = useState(false);
  const labels = useLabels();
  if (!hasKeyboard) return null;
  const save = (): void => void name.save();
  return (
    <View style={styles.line}>
      <TextInput
        testID="name-field"
        aria-label={labels.typeName}
        placeholder={focused ? labels.enterSaves : labels.typeName}
        placeholderTextColor={COLOURS.quiet}
        autoComplete="off"
        autoCorrect={false}
        enterKeyHint="done"
        maxLength={MAX_LENGTH}
        value={text}
        onChangeText={name.set}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        // Out of the field, a second Enter would choose a suggestion.
        submitBehavior="submit"
        onSubmitEditing={save}
        style={[styles.field, focused && styles.focused]}
      />
      {text !== "" && <SoftButton id="save" label={labels.keys.save} primary onPress={save} />}
    </View>
  );
}

const styles = StyleSheet.create({
  line: { flexDirection: "row", alignItems: "center", gap: 8 },
  field: {
    flex: 1,
    minWidth: 0,
    height: 56,
    marginVertical: 8,
    paddingHorizontal: 14,
    borderRadius: 12,
    borderWidth: 2,
    borderColor: "#47697a",
    backgroundColor: COLOURS.night,
    color: COLOURS.text,
    fontFamily: "Outfit, sans-serif",
    fontSize: 22,
    outlineStyle: "solid",
    outlineWidth: 0,
  },
  focused: { borderColor: COLOURS.gold },
});
