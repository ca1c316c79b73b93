import { type ReactNode, useSyncExternalStore } from "react";
import { StyleSheet } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { useShell, useSnapshot } from "../shell/hooks";
import { COLOURS } from "../theme";

/** Says why a game is silent, when that is not by choice. */
export function SoundHint(): ReactNode {
  const shell = useShell();
  const blocked = useSyncExternalStore(shell.subscribe, () => shell.soundBlocked);
  const muted = useSnapshot(({ view }) => view?.style?.muted);
  const labels = useLabels();
  if (!blocked || muted) return null;
  return (
    <Label size={16} colour={COLOURS.gold} role="status" testID="sound-hint" style={styles.hint}>
      {labels.soundBlocked}
    </Label>
  );
}

const styles = StyleSheet.create({ hint: { textAlign: "center" } });
