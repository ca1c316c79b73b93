import { Button, Layout, type Screen, type View as ViewState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { PieceNames } from "../art/names";
import { FittedBoard } from "../board/FittedBoard";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { Notice, Prompt, Title } from "../screens/parts";
import { useUpright } from "../Stage";
import { Dice } from "../table/Dice";
import { COLOURS } from "../theme";
import { Pad } from "./Pad";
import { SoftButton, SoftKey } from "./SoftKey";

interface Props {
  view: ViewState;
  screen: Screen;
  hidePad: () => void;
}

/** A phone as a D-pad. Eyes are on the TV, so the keys never move, and only a summary stands over them. */
export function RemoteScreen({ view, screen, hidePad }: Props): ReactNode {
  const upright = useUpright();
  const { keys } = useLabels();
  const row = screen.rows[screen.focusedRow ?? -1];
  const table = screen.layout === Layout.BOARD ? view.table : undefined;
  return (
    <View style={[styles.remote, !upright && styles.wide]}>
      <View style={styles.summary}>
        {table && (
          <PieceNames table={table}>
            <FittedBoard view={view} />
          </PieceNames>
        )}
        <View style={styles.heading}>
          <Title screen={screen} size={table ? 24 : 32} centred />
          {table?.variant === "" && <Dice table={table} size={44} />}
        </View>
        {row && (
          <View style={styles.row} testID="remote-row">
            <Label bold size={22} colour={COLOURS.gold}>
              {[row.label?.text, row.value?.text].filter(Boolean).join(": ")}
            </Label>
            <Label size={18} colour={COLOURS.quiet}>
              {row.detail?.text}
            </Label>
          </View>
        )}
        <Notice screen={screen} />
        <Prompt screen={screen} size={18} centred />
      </View>
      <View style={[styles.keys, !upright && styles.besideSummary]}>
        <Pad />
        <View style={styles.bar}>
          <SoftKey id="back" button={Button.BACK} icon="back" label={keys.back} style={styles.key} />
          <SoftKey id="menu" button={Button.MENU} icon="menu" label={keys.menu} style={styles.key} />
          <SoftButton id="touch" icon="screen" label={keys.touch} onPress={hidePad} style={styles.key} />
        </View>
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  remote: { flex: 1, gap: 14 },
  wide: { flexDirection: "row", gap: 32 },
  summary: { flex: 1, justifyContent: "center", gap: 10 },
  heading: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 16, minHeight: 48 },
  row: { alignItems: "center", padding: 12, borderRadius: 12, backgroundColor: COLOURS.panel },
  keys: { justifyContent: "center", gap: 16, paddingBottom: 4 },
  besideSummary: { flex: 1 },
  bar: { flexDirection: "row", gap: 8 },
  key: { flex: 1 },
});
