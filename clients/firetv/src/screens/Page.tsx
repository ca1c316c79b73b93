import type { Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Emblem } from "../art/Emblem";
import { Label } from "../Label";
import { COLOURS } from "../theme";
import { Invitation } from "./Invitation";
import { Body, Notice, PageNumber, Prompt, Title, TypedDigits } from "./parts";
import { Rows } from "./Rows";

/** With more text than this, in characters, the emblem gives up its room. */
const SHORT_BODY = 130;

/** A screen that fills the display: its words on the left and its rows, if any, on the right. */
export function Page({ screen }: { screen: Screen }): ReactNode {
  const isHome = screen.name === "home";
  const hasRows = screen.rows.length > 0;
  const wordy = screen.body.reduce((length, { text }) => length + text.length, 0) > SHORT_BODY;
  const emblem = !wordy && !screen.typed && !screen.invitation;
  return (
    <View style={styles.page}>
      <View style={styles.columns}>
        <View style={[styles.words, emblem && styles.underEmblem, wordy && !hasRows && styles.article]}>
          {emblem && <Emblem />}
          <Title screen={screen} size={isHome ? 60 : 36} centred={emblem} />
          <Body screen={screen} size={wordy && hasRows ? 20 : 22} centred={emblem} />
          <TypedDigits screen={screen} />
          {screen.invitation && <Invitation invitation={screen.invitation} />}
          <Notice screen={screen} />
        </View>
        {hasRows && (
          <View style={[styles.rows, screen.columns > 1 && styles.grid]}>
            <Rows screen={screen} />
          </View>
        )}
      </View>
      <View style={styles.footer}>
        <Prompt screen={screen} />
        <View style={styles.spacer} />
        <PageNumber screen={screen} />
        <Label bold colour={COLOURS.quiet} aria-hidden>
          {!isHome && "Rollroom"}
        </Label>
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  page: { flex: 1 },
  columns: { flex: 1, flexDirection: "row", gap: 32 },
  words: { flex: 1, justifyContent: "center", gap: 12 },
  underEmblem: { alignItems: "center", gap: 8 },
  article: { justifyContent: "flex-start", paddingTop: 12, paddingRight: 40, gap: 16 },
  rows: { width: 432, justifyContent: "center", paddingRight: 8 },
  grid: { paddingHorizontal: 40, paddingRight: 40 },
  footer: { flexDirection: "row", alignItems: "center", gap: 24, height: 26 },
  spacer: { flex: 1 },
});
