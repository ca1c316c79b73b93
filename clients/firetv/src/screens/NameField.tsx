import { type ReactNode, useState } from "react";
import { StyleSheet, TextInput } from "react-native";
import { useShell } from "../shell/hooks";
import { COLOURS } from "../theme";

/** Far longer than any name, so that the server says what the limit is, and far shorter than a frame. */
const MAX_LENGTH = 200;

/** Where the platform has a keyboard, a field for any name. A refused name stays in it, under the server's notice. */
export function NameField(): ReactNode {
  const { client, hasKeyboard } = useShell();
  const [name, setName] = useState("");
  const [focused, setFocused] = useState(false);
  if (!hasKeyboard) return null;
  const save = (): void => {
    client.request({ case: "configure", value: { name } }).then(
      ({ refusal }) => refusal ?? setName(""),
      () => undefined, // The banner says that the connection is down.
    );
  };
  return (
    <TextInput
      testID="name-field"
      aria-label="Type a name"
      placeholder={focused ? "Enter saves it" : "Type a name on a keyboard"}
      placeholderTextColor={COLOURS.quiet}
      autoComplete="off"
      autoCorrect={false}
      maxLength={MAX_LENGTH}
      value={name}
      onChangeText={setName}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
      onSubmitEditing={() => name !== "" && save()}
      style={[styles.field, focused && styles.focused]}
    />
  );
}

const styles = StyleSheet.create({
  field: {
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
