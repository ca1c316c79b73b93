import { type ReactNode, useSyncExternalStore } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "./Label";
import { Page } from "./screens/Page";
import { ShellContext, useShell, useSnapshot } from "./shell/hooks";
import type { Shell } from "./shell/shell";
import { Stage } from "./Stage";
import { TableScreen } from "./table/TableScreen";
import { COLOURS, DESIGN } from "./theme";

/** The whole view tree, the same on every platform. */
export function App({ shell }: { shell: Shell }): ReactNode {
  return (
    <ShellContext value={shell}>
      <Stage>
        <TopScreen />
        <Banner />
      </Stage>
    </ShellContext>
  );
}

function TopScreen(): ReactNode {
  const shell = useShell();
  const local = useSyncExternalStore(shell.subscribe, () => shell.local);
  const view = useSnapshot((snapshot) => snapshot.view);
  const screen = local ?? view?.screen;
  if (!screen) return null;
  return (
    <View style={styles.screen} testID={`screen-${screen.name}`}>
      {view?.table ? (
        <TableScreen key={view.table.game} view={view} table={view.table} screen={screen} />
      ) : (
        <Page screen={screen} />
      )}
    </View>
  );
}

/** Says, over the last view, why keys do nothing. */
function Banner(): ReactNode {
  const reconnecting = useSnapshot(({ status }) => status === "reconnecting");
  const paused = useSnapshot(({ view }) => view?.table?.paused);
  if (!reconnecting && !paused) return null;
  return (
    <View style={styles.veil}>
      <View style={styles.banner} role="alert" testID={reconnecting ? "reconnecting" : "paused"}>
        <Label bold size={22} colour={COLOURS.night}>
          {reconnecting ? "Reconnecting…" : "Paused"}
        </Label>
        <Label colour={COLOURS.night}>{reconnecting ? "Nothing is lost" : "The server cannot save just now"}</Label>
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  screen: { flex: 1 },
  veil: { position: "absolute", top: DESIGN.marginY, left: 0, right: 0, alignItems: "center", pointerEvents: "none" },
  banner: {
    flexDirection: "row",
    alignItems: "center",
    gap: 14,
    marginTop: 4,
    paddingHorizontal: 26,
    paddingVertical: 11,
    borderRadius: 26,
    backgroundColor: COLOURS.alert,
    boxShadow: "0 6px 28px 6px rgba(0, 0, 0, 0.6)",
  },
});
