import type { Screen, Side } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { DieFace } from "../art/DieFace";
import { Label } from "../Label";
import { useUpright } from "../Stage";
import { letterFor } from "../table/wording";
import { COLOURS } from "../theme";
import { Guide } from "./Guide";
import { Invitation } from "./Invitation";
import { Body, Notice, PageNumber, Prompt, Title, TypedDigits } from "./parts";
import { Plot } from "./Plot";
import { Rows } from "./Rows";
import { breadthOf, isRules, LONG_TITLE } from "./words";

/** A screen as a panel beside the board, or under it. A result shows the winner's king. */
export function Dialog({ screen, winner }: { screen: Screen; winner: Side | undefined }): ReactNode {
  const isResult = screen.name === "result";
  const roomy = screen.rows.length <= 3;
  const crowded = !roomy && screen.body.length > 2;
  const upright = useUpright();
  return (
    <View
      style={[styles.dialog, upright ? styles.underBoard : styles.besideBoard, crowded && styles.crowded]}
      role="dialog"
    >
      <View style={styles.heading}>
        {isResult && winner ? <DieFace letter={letterFor(winner, "K")} size={roomy ? 52 : 34} /> : null}
        <Title
          screen={screen}
          size={breadthOf(screen.title?.text) > LONG_TITLE ? 22 : isResult && roomy ? 36 : 26}
          centred
        />
      </View>
      <Body screen={screen} size={isRules(screen) ? 18 : 20} centred={!isRules(screen)} />
      {screen.plot && <Plot plot={screen.plot} height={upright ? 110 : 170} />}
      {screen.guide && <Guide guide={screen.guide} keyed />}
      {isRules(screen) && <View style={styles.spare} />}
      <Notice screen={screen} />
      <TypedDigits screen={screen} />
      {screen.invitation && (
        <Invitation invitation={screen.invitation} size={screen.invitation.code ? 140 : 160} centred />
      )}
      <Rows screen={screen} compact={!upright} />
      {!upright && screen.rows.some((row) => row.detail) && (
        <View style={styles.detail}>
          <Label size={18} colour={COLOURS.quiet} style={styles.centred}>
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
  besideBoard: { flexGrow: 1, paddingVertical: 8 },
  underBoard: { flexGrow: 1, paddingVertical: 14 },
  // It keeps the button in one place from page to page.
  spare: { flexGrow: 1, marginVertical: -5 },
  crowded: { gap: 4 },
  heading: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 12 },
  detail: { minHeight: 44, justifyContent: "center" },
  prompt: { marginTop: 4 },
  centred: { textAlign: "center" },
});
