import type { Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { COLOURS } from "../theme";
import { Invitation } from "./Invitation";
import { Body, Notice, PageNumber, Prompt, Title, TypedDigits } from "./parts";
import { Rows } from "./Rows";

/** A screen as a panel beside the board. */
export function Dialog({ screen }: { screen: Screen }): ReactNode {
  const isResult = screen.name === "result";
  return (
    <View style={styles.dialog} role="dialog">
      <Title screen={screen} size={isResult && screen.rows.length <= 3 ? 36 : 26} centred />
      <Body screen={screen} size={19} centred />
      <Notice screen={screen} />
      <TypedDigits screen={screen} />
      {screen.invitation && <Invitation invitation={screen.invitation} centred />}
      <Rows screen={screen} compact />
      {screen.rows.some((row) => row.detail) && (
        <View style={styles.detail}>
          <Label size={17} colour={COLOURS.quiet} numberOfLines={2} style={styles.centred}>
            {screen.rows[screen.focusedRow ?? -1]?.detail?.text}
          </Label>
        </View>
      )}
      <PageNumber screen={screen} />
      <View style={styles.prompt}>
        <Prompt screen={screen} size={18} centred />
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  dialog: {
    flex: 1,
    justifyContent: "center",
    gap: 10,
    paddingHorizontal: 16,
    borderRadius: 16,
    borderWidth: 1,
    borderColor: "#3b5f6e",
    backgroundColor: COLOURS.panel,
    boxShadow: "0 8px 26px rgba(0, 0, 0, 0.4)",
  },
  detail: { height: 42, justifyContent: "center" },
  prompt: { marginTop: 4 },
  centred: { textAlign: "center" },
});
