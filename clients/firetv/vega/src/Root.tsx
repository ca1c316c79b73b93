import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { StyleSheet, View } from "react-native";
import { App } from "../../src/App";
import { Label } from "../../src/Label";
import type { Platform } from "../../src/shell/platform";
import { Shell } from "../../src/shell/shell";
import { COLOURS, DESIGN } from "../../src/theme";
import { AddressScreen } from "./AddressScreen";
import { Launcher, offersAddress } from "./launcher";
import { identityAt } from "./storage";
import { useRemote } from "./useRemote";

declare const WebSocket: Platform["WebSocket"];

function connect(url: string): Shell {
  const shell: Shell = new Shell({
    url,
    name: "rollroom-vega",
    WebSocket,
    now: () => performance.now(),
    tokens: identityAt(url),
    reload: () => shell.client.connect(),
  });
  return shell;
}

/** The Vega app. It always renders a view: after a first render of null, Vega sends no keys. */
export function Root(): ReactNode {
  const [launcher] = useState(() => new Launcher(connect));
  const { address, shell, keypad } = useSyncExternalStore(launcher.subscribe, launcher.snapshot);
  useRemote(launcher);
  useEffect(() => () => launcher.close(), [launcher]);
  return (
    <View style={styles.root}>
      {keypad && <AddressScreen keypad={keypad} />}
      {!keypad && shell && (
        <>
          <App shell={shell} />
          <ServerHint shell={shell} address={address} />
        </>
      )}
    </View>
  );
}

function ServerHint({ shell, address }: { shell: Shell; address: string }): ReactNode {
  const offered = useSyncExternalStore(shell.subscribe, () => offersAddress(shell));
  return (
    <Label colour={COLOURS.quiet} numberOfLines={1} style={styles.hint} testID="server-hint">
      {offered && `Menu: change server (${address})`}
    </Label>
  );
}

const styles = StyleSheet.create({
  root: { flex: 1, backgroundColor: COLOURS.night },
  hint: { position: "absolute", top: DESIGN.marginY, left: DESIGN.marginX, maxWidth: 410 },
});
