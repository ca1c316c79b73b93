import { create } from "@bufbuild/protobuf";
import { ScreenSchema } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { backHint } from "../screens/hints";
import { Prompt } from "../screens/parts";
import { useUpright } from "../Stage";
import { COLOURS } from "../theme";
import { useSnapshot } from "./hooks";

/** Says, over the dimmed last view, why keys do nothing. A paused game's menus work, so it leaves them clear. */
export function Banner(): ReactNode {
  const trouble = useSnapshot(({ status, view }) => {
    if (status === "reconnecting") return status;
    return view?.table?.paused && view.screen?.name === "board" ? "paused" : undefined;
  });
  const turnedAway = useSnapshot((snapshot) => snapshot.turnedAway);
  const upright = useUpright();
  const labels = useLabels();
  if (!trouble) return null;
  const [title, body] = turnedAway ? labels.turnedAway(turnedAway) : labels.troubles[trouble];
  const back = backHint(labels, trouble === "paused" ? labels.effects.menu : labels.effects.leave);
  return (
    <View style={styles.layer}>
      <View style={styles.veil} />
      <View style={styles.card} role="alert" testID={trouble}>
        <Label bold size={32} colour={COLOURS.gold}>
          {title}
        </Label>
        <Label size={22} style={styles.centred}>
          {body}
        </Label>
        {!upright && <Prompt screen={create(ScreenSchema, { hints: [back] })} centred />}
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  layer: { ...StyleSheet.absoluteFill, alignItems: "center", justifyContent: "center", pointerEvents: "none" },
  // It reaches past the stage, which a window of another shape does not fill.
  veil: {
    position: "absolute",
    top: "-100%",
    left: "-100%",
    width: "300%",
    height: "300%",
    backgroundColor: COLOURS.night,
    opacity: 0.6,
  },
  card: {
    width: 400,
    maxWidth: "90%",
    alignItems: "center",
    gap: 12,
    padding: 26,
    borderRadius: 20,
    backgroundColor: COLOURS.panel,
    boxShadow: `0 0 0 2px ${COLOURS.raised}, 0 10px 36px 6px rgba(0, 0, 0, 0.6)`,
  },
  centred: { textAlign: "center" },
});
