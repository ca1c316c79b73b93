import { type ReactNode, useSyncExternalStore } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "./Label";
import { AnyScreen } from "./screens/AnyScreen";
import { ShellContext, useShell, useSnapshot } from "./shell/hooks";
import type { Shell } from "./shell/shell";
import { Stage } from "./Stage";
import { type Surroundings, SurroundingsContext } from "./surroundings";
import { COLOURS, DESIGN } from "./theme";

const A_TV: Surroundings = {};

/** The whole view tree, the same on every platform. */
export function App({ shell, surroundings = A_TV }: { shell: Shell; surroundings?: Surroundings }): ReactNode {
  return (
    <ShellContext value={shell}>
      <SurroundingsContext value={surroundings}>
        <Stage>
          <TopScreen />
          <Banner />
        </Stage>
      </SurroundingsContext>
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
      <AnyScreen screen={screen} view={local ? undefined : view} />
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
    flexWrap: "wrap",
    justifyContent: "center",
    maxWidth: "94%",
    columnGap: 14,
    marginTop: 4,
    paddingHorizontal: 26,
    paddingVertical: 11,
    borderRadius: 26,
    backgroundColor: COLOURS.alert,
    boxShadow: "0 6px 28px 6px rgba(0, 0, 0, 0.6)",
  },
});
