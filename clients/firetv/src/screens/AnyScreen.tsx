import type { Screen, View as ViewState } from "@rollroom/client";
import { type ReactNode, useContext, useState } from "react";
import { ScrollView, StyleSheet } from "react-native";
import { PieceNames } from "../art/names";
import { usePointing, useUpright } from "../Stage";
import { SurroundingsContext } from "../surroundings";
import { TableScreen } from "../table/TableScreen";
import { UPRIGHT } from "../theme";
import { RemoteScreen } from "../touch/RemoteScreen";
import { MarginKeys, TouchBar } from "../touch/TouchBar";
import { isWall } from "./isWall";
import { Page } from "./Page";
import { Wall } from "./Wall";

interface Props {
  screen: Screen;
  /** Absent under a screen of the client's own. */
  view: ViewState | undefined;
}

/** Draws a screen in the form that suits the device, with the buttons that it needs for want of a remote. */
export function AnyScreen({ screen, view }: Props): ReactNode {
  const { isRemote = false } = useContext(SurroundingsContext);
  const upright = useUpright();
  const pointing = usePointing();
  const [padShown, setPadShown] = useState(isRemote);
  if (view && padShown) return <RemoteScreen view={view} screen={screen} hidePad={() => setPadShown(false)} />;

  const content = view?.table ? (
    <PieceNames key={view.table.game} table={view.table}>
      <TableScreen view={view} table={view.table} screen={screen} />
    </PieceNames>
  ) : isWall(screen) ? (
    <Wall screen={screen} />
  ) : (
    <Page screen={screen} />
  );
  const keys = { screen, view, showPad: isRemote ? () => setPadShown(true) : undefined };
  return upright ? (
    <>
      <ScrollView
        key={view?.table?.game ?? screen.name}
        style={styles.scroller}
        contentContainerStyle={styles.scrolled}
      >
        {content}
      </ScrollView>
      <TouchBar {...keys} />
    </>
  ) : (
    <>
      {content}
      {pointing && <MarginKeys {...keys} />}
    </>
  );
}

const styles = StyleSheet.create({
  // It reaches the screen's edges, or it would clip shadows and a lifted piece.
  scroller: { flex: 1, marginHorizontal: -UPRIGHT.marginX },
  scrolled: { flexGrow: 1, paddingHorizontal: UPRIGHT.marginX },
});
