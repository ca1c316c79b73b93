import { type ReactNode, useSyncExternalStore } from "react";
import { StyleSheet, View } from "react-native";
import { InLanguage } from "./labels/context";
import { AnyScreen } from "./screens/AnyScreen";
import { Banner } from "./shell/Banner";
import { ShellContext, useShell, useSnapshot } from "./shell/hooks";
import type { Shell } from "./shell/shell";
import { Stage } from "./Stage";
import { type Surroundings, SurroundingsContext } from "./surroundings";

const A_TV: Surroundings = {};

/** The whole view tree, the same on every platform. */
export function App({ shell, surroundings = A_TV }: { shell: Shell; surroundings?: Surroundings }): ReactNode {
  return (
    <ShellContext value={shell}>
      <SurroundingsContext value={surroundings}>
        <InLanguage>
          <Stage>
            <TopScreen />
            <Banner />
          </Stage>
        </InLanguage>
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

const styles = StyleSheet.create({ screen: { flex: 1 } });
