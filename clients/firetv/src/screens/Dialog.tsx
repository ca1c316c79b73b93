import type { Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useUpright } from "../Stage";
import { COLOURS } from "../theme";
import { Invitation } from "./Invitation";
import { Body, Notice, PageNumber, Prompt, Title, TypedDigits } from "./parts";
import { Rows } from "./Rows";

/** A screen as a panel beside the board, or under it. */
export function Dialog({ screen }: { screen: Screen }): ReactNode {
  const isResult = screen.name === "result";
  const upright = useUpright();
  return (
    <View style={[styles.dialog, upright ? styles.underBoard : styles.besideBoard]} role="dialog">
      <Title screen={screen} size={isResult && screen.rows.length <= 3 ? 36 : 26} centred />
      <Body screen={screen} size={20} centred />
      <Notice screen={screen} />
      <TypedDigits screen={screen} />
      {screen.invitation && <Invitation invitation={screen.invitation} centred />}
      <Rows screen={screen} compact={!upright} />
      {!upright && screen.rows.some((row) => row.detail) && (
        <View style={styles.detail}>
          <Label size={18} colour={COLOURS.quiet} numberOfLines={2} style={styles.centred}>
            {screen.rows[screen.focusedRow ?? -1]?.detail?.text}
          </Label>
        </View>
      )}
      <PageNumber screen={screen} />
      {!upright && (
        <View style={styles.prompt}>
          <Prompt screen={screen} size={18} centred />
        </View>
      )}
    </View>
  );
}

const styles = StyleSheet.create({
  dialog: {
    justifyContent: "center",
    gap: 10,
    paddingHorizontal: 16,
    borderRadius: 16,
    borderWidth: 1,
    borderColor: "#3b5f6e",
    backgroundColor: COLOURS.panel,
    boxShadow: "0 8px 26px rgba(0, 0, 0, 0.4)",
  },
  besideBoard: { flex: 1 },
  underBoard: { flexGrow: 1, paddingVertical: 14 },
  detail: { height: 44, justifyContent: "center" },
  prompt: { marginTop: 4 },
  centred: { textAlign: "center" },
});
