import { type Button, KeyPhase } from "@rollroom/client";
import type { ReactNode } from "react";
import { Pressable, type StyleProp, StyleSheet, type ViewStyle } from "react-native";
import { Icon, type IconName } from "../art/Icon";
import { Label } from "../Label";
import { breadthOf } from "../screens/words";
import { useShell } from "../shell/hooks";
import { COLOURS } from "../theme";

/** A broader label is set smaller, to fit on two lines. */
const LONG_LABEL = 30;

interface Props {
  /** For tests. */
  id: string;
  label: string;
  icon?: IconName;
  /** Only a screen reader gets the label. */
  bare?: boolean;
  primary?: boolean;
  style?: StyleProp<ViewStyle>;
}

/** A button for a finger or a mouse. */
export function SoftButton(props: Props & { onPress: () => void }): ReactNode {
  const { id, label, icon, bare = false, primary = false, style, onPress } = props;
  return (
    <Pressable
      testID={`soft-${id}`}
      role="button"
      aria-label={label}
      tabIndex={-1}
      onPress={onPress}
      style={({ pressed }) => [
        styles.button,
        !bare && styles.worded,
        primary && styles.primary,
        pressed && styles.pressed,
        style,
      ]}
    >
      {icon && <Icon name={icon} />}
      <Label
        bold
        size={breadthOf(label) > LONG_LABEL ? 14 : 19}
        colour={primary ? COLOURS.night : COLOURS.text}
        style={styles.label}
      >
        {!bare && label}
      </Label>
    </Pressable>
  );
}

/** A button that presses one of the remote's keys. */
export function SoftKey({ button, ...props }: Props & { button: Button }): ReactNode {
  const shell = useShell();
  return <SoftButton {...props} onPress={() => shell.key(button, KeyPhase.PRESS)} />;
}

const styles = StyleSheet.create({
  button: {
    flexDirection: "row",
    alignItems: "center",
    justifyContent: "center",
    gap: 7,
    minWidth: 52,
    height: 52,
    borderRadius: 26,
    backgroundColor: COLOURS.raised,
    outlineWidth: 0,
  },
  worded: { paddingHorizontal: 16 },
  primary: { backgroundColor: COLOURS.gold },
  pressed: { opacity: 0.75, transform: [{ scale: 0.96 }] },
  label: { flexShrink: 1, minWidth: 0, textAlign: "center" },
});
