import { type ReactNode, useSyncExternalStore } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { App } from "../../App";
import { Label } from "../../Label";
import { AddressScreen } from "../../launcher/AddressScreen";
import type { Launcher } from "../../launcher/launcher";
import type { Shell } from "../../shell/shell";
import { Stage } from "../../Stage";
import { COLOURS } from "../../theme";
import { browserSurroundings } from "../surroundings";
import { type Doorway, type Way, WAYS } from "./doorway";
import { doorwayLabels } from "./labels";

const surroundings = browserSurroundings(false);

/** The view tree of a page that is installed on a TV: the app, or one of the screens that stand before it. */
export function Installed({ launcher, doorway }: { launcher: Launcher; doorway: Doorway }): ReactNode {
  const { address, shell, keypad } = useSyncExternalStore(launcher.subscribe, launcher.snapshot);
  const focused = useSyncExternalStore(doorway.subscribe, doorway.snapshot);
  const locale = shell?.language ?? navigator.language;
  if (keypad || focused) {
    return (
      <Stage>
        {keypad && <AddressScreen keypad={keypad} locale={locale} onPoint={launcher.point} />}
        {focused && <DoorwayScreen address={address} focused={focused} locale={locale} onPoint={doorway.choose} />}
      </Stage>
    );
  }
  return (
    shell && (
      <>
        <App shell={shell} surroundings={surroundings} />
        <ServerHint shell={shell} address={address} />
      </>
    )
  );
}

/** Shows a mistyped address, and the way to mend it. */
function ServerHint({ shell, address }: { shell: Shell; address: string }): ReactNode {
  const connecting = useSyncExternalStore(shell.subscribe, () => shell.snapshot().status === "connecting");
  return (
    <Label colour={COLOURS.quiet} numberOfLines={1} style={styles.hint} testID="server-hint">
      {connecting && doorwayLabels(shell.language).changeServer(address)}
    </Label>
  );
}

interface DoorwayProps {
  address: string;
  focused: Way;
  locale: string;
  onPoint: (way: Way) => void;
}

function DoorwayScreen({ address, focused, locale, onPoint }: DoorwayProps): ReactNode {
  const labels = doorwayLabels(locale);
  return (
    <View style={styles.screen} testID="screen-doorway">
      <Label bold size={36} role="heading">
        {labels.title}
      </Label>
      <Label colour={COLOURS.quiet} numberOfLines={1} style={styles.spaced}>
        {labels.server(address)}
      </Label>
      <View aria-live="polite" aria-label={labels.ways[focused]}>
        {WAYS.map((way) => (
          <Pressable
            key={way}
            role="button"
            tabIndex={-1}
            style={[styles.way, way === focused && styles.focused]}
            onPress={() => onPoint(way)}
            testID={`way-${way}`}
          >
            <Label bold size={24} colour={way === focused ? COLOURS.night : COLOURS.text}>
              {labels.ways[way]}
            </Label>
          </Pressable>
        ))}
      </View>
      <Label colour={COLOURS.quiet} style={styles.spaced}>
        {labels.prompt}
      </Label>
    </View>
  );
}

const styles = StyleSheet.create({
  screen: { flex: 1, alignItems: "center", justifyContent: "center" },
  spaced: { marginVertical: 16 },
  way: {
    width: 380,
    marginVertical: 5,
    padding: 14,
    alignItems: "center",
    borderRadius: 12,
    backgroundColor: COLOURS.raised,
  },
  focused: { backgroundColor: COLOURS.gold, borderRadius: 29, transform: [{ scale: 1.04 }] },
  hint: { position: "absolute", top: "5%", left: "5%", maxWidth: "90%" },
});
