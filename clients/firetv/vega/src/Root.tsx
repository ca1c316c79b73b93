import { I18nManager } from "@amazon-devices/react-native-kepler";
import { MMKV } from "@amazon-devices/react-native-mmkv";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { StyleSheet, View } from "react-native";
import { server } from "../app.json";
import { App } from "../../src/App";
import { Label } from "../../src/Label";
import { AddressScreen } from "../../src/launcher/AddressScreen";
import { addressLabels } from "../../src/launcher/labels";
import { Launcher, offersAddress } from "../../src/launcher/launcher";
import { Memory } from "../../src/launcher/memory";
import type { Platform, Remote } from "../../src/shell/platform";
import { Shell } from "../../src/shell/shell";
import { playSounds } from "../../src/sound/cues";
import { Stage } from "../../src/Stage";
import { COLOURS, DESIGN } from "../../src/theme";
import { VegaSpeaker } from "./speaker";
import { useRemote } from "./useRemote";

declare const WebSocket: Platform["WebSocket"];

/** The system's, as a BCP 47 tag. Kepler's types omit that there may be none. */
const locale = (): string => (I18nManager.getSystemLocale() as string | undefined)?.replace(/_/g, "-") ?? "";

function connect(url: string, memory: Memory, speaker: VegaSpeaker): Shell {
  const shell: Shell = new Shell({
    url,
    name: "rollroom-vega",
    locale: locale(),
    WebSocket,
    now: () => performance.now(),
    tokens: memory.identityAt(url),
    reload: () => shell.client.connect(),
  });
  playSounds(shell.client, speaker);
  return shell;
}

function launch(): { launcher: Launcher; remote: Remote } {
  const mmkv = new MMKV();
  const memory = new Memory({ get: (key) => mmkv.getString(key), set: (key, value) => mmkv.set(key, value) }, server);
  const speaker = new VegaSpeaker();
  const launcher = new Launcher(memory, (url) => connect(url, memory, speaker));
  const remote: Remote = {
    key: (button, phase) => launcher.key(button, phase),
    setBlurred(blurred) {
      speaker.silent = blurred;
      launcher.setBlurred(blurred);
    },
  };
  return { launcher, remote };
}

/** The Vega app. It always renders a view: after a first render of null, Vega sends no keys. */
export function Root(): ReactNode {
  const [{ launcher, remote }] = useState(launch);
  const { address, shell, keypad } = useSyncExternalStore(launcher.subscribe, launcher.snapshot);
  useRemote(remote);
  useEffect(() => () => launcher.close(), [launcher]);
  return (
    <View style={styles.root}>
      {keypad && (
        <Stage>
          <AddressScreen keypad={keypad} locale={locale()} onPoint={launcher.point} />
        </Stage>
      )}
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
  const language = useSyncExternalStore(shell.subscribe, () => shell.language);
  return (
    <Label colour={COLOURS.quiet} numberOfLines={1} style={styles.hint} testID="server-hint">
      {offered && addressLabels(language).changeServer(address)}
    </Label>
  );
}

const styles = StyleSheet.create({
  root: { flex: 1, backgroundColor: COLOURS.night },
  hint: { position: "absolute", top: DESIGN.marginY, left: DESIGN.marginX, maxWidth: 410 },
});
