import { Button, HintKey, Layout, type Screen, type View as ViewState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { hintsOf } from "../screens/hints";
import { useSnapshot } from "../shell/hooks";
import { COLOURS, DESIGN } from "../theme";
import { SoftButton, SoftKey } from "./SoftKey";

interface Props {
  screen: Screen;
  /** Absent under a screen of the client's own. */
  view: ViewState | undefined;
  /** Set on a phone that is a TV's remote. */
  showPad: (() => void) | undefined;
}

const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** Stands in for the prompt on an upright screen: a button for each thing that no square or row does. */
export function TouchBar({ screen, view, showPad }: Props): ReactNode {
  const inHand = useSnapshot(({ focus }) => focus?.inHand);
  const { keys, effects, tapPiece, tapTarget } = useLabels();
  if (!view || (screen.backExits && !showPad)) return null;
  const hints = hintsOf(screen);
  const effectOf = (key: HintKey): string | undefined => hints.find((hint) => hint.key === key)?.effect;
  const onBoard = screen.layout === Layout.BOARD;
  const back = screen.backExits ? undefined : (effectOf(HintKey.BACK) ?? (onBoard ? undefined : effects.return));
  const ok =
    screen.focusedRow === undefined && (onBoard || screen.rows.length === 0) ? effectOf(HintKey.OK) : undefined;
  const choosing = ok !== undefined && view.seats.length > 0 && view.choices.length > 0;
  return (
    <View style={styles.bar}>
      {back && <SoftKey id="back" button={Button.BACK} icon="back" label={capitalised(back)} />}
      {effectOf(HintKey.LEFT) && <SoftKey id="left" button={Button.LEFT} icon="left" label={keys.before} bare />}
      {ok && !choosing ? (
        <SoftKey id="ok" button={Button.OK} label={capitalised(ok)} primary style={styles.middle} />
      ) : (
        <View style={styles.middle}>
          <Label size={18} colour={COLOURS.quiet} style={styles.centred} testID="touch-hint">
            {choosing ? (inHand ? tapTarget : tapPiece) : effectOf(HintKey.UNSPECIFIED)}
          </Label>
        </View>
      )}
      {effectOf(HintKey.RIGHT) && (
        <SoftKey
          id="right"
          button={Button.RIGHT}
          icon="right"
          label={view.seats.length > 0 ? keys.show : keys.after}
          bare
        />
      )}
      {onBoard && <SoftKey id="menu" button={Button.MENU} icon="menu" label={keys.menu} bare />}
      {showPad && <SoftButton id="pad" icon="pad" label={keys.pad} bare onPress={showPad} />}
    </View>
  );
}

/** The same for a wide screen, whose prompt takes clicks: the buttons keep to the margin, clear of the design. */
export function MarginKeys({ screen, view, showPad }: Props): ReactNode {
  const { keys } = useLabels();
  if (!view) return null;
  const small = { bare: true, style: styles.small };
  return (
    <View style={styles.margin}>
      {!screen.backExits && <SoftKey id="back" button={Button.BACK} icon="back" label={keys.back} {...small} />}
      {screen.layout === Layout.BOARD && (
        <SoftKey id="menu" button={Button.MENU} icon="menu" label={keys.menu} {...small} />
      )}
      {showPad && <SoftButton id="pad" icon="pad" label={keys.pad} onPress={showPad} {...small} />}
    </View>
  );
}

const styles = StyleSheet.create({
  bar: { flexDirection: "row", alignItems: "center", gap: 8, height: 52, marginTop: 8, marginBottom: 4 },
  middle: { flex: 1 },
  centred: { textAlign: "center" },
  margin: { position: "absolute", top: 0, left: 4 - DESIGN.marginX, gap: 10 },
  small: { minWidth: 40, height: 56, borderRadius: 12 },
});
