import { Button, KeyPhase } from "@rollroom/client";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { StyleSheet, View, type ViewStyle } from "react-native";
import { Icon } from "../art/Icon";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { useShell } from "../shell/hooks";
import { COLOURS } from "../theme";

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 120;

const SIZE = 288;
const CENTRE = 116;

/** The quarters of a square that is turned by 45°, so that every point of the ring belongs to the nearest arrow. */
const ARROWS = [
  { name: "up", button: Button.UP, place: { left: 0, top: 0 } },
  { name: "right", button: Button.RIGHT, place: { right: 0, top: 0 } },
  { name: "left", button: Button.LEFT, place: { left: 0, bottom: 0 } },
  { name: "down", button: Button.DOWN, place: { right: 0, bottom: 0 } },
] as const;

/** A remote's ring of arrows around OK. */
export function Pad(): ReactNode {
  return (
    <View id="pad" style={styles.pad}>
      <View style={styles.ring}>
        {ARROWS.map(({ name, button, place }) => (
          <HeldKey key={name} name={name} button={button} style={[styles.arrow, place]} lit={styles.litArrow}>
            <View style={styles.level}>
              <Icon name={name} size={38} />
            </View>
          </HeldKey>
        ))}
      </View>
      <HeldKey name="ok" button={Button.OK} style={[styles.ok]} lit={styles.litOk}>
        <Label bold size={28} colour={COLOURS.night}>
          OK
        </Label>
      </HeldKey>
    </View>
  );
}

interface KeyProps {
  name: (typeof ARROWS)[number]["name"] | "ok";
  button: Button;
  style: ViewStyle[];
  lit: ViewStyle;
  children: ReactNode;
}

/** Down while it is touched, as a real key is. An arrow repeats. */
function HeldKey({ name, button, style, lit, children }: KeyProps): ReactNode {
  const shell = useShell();
  const labels = useLabels();
  const [held, setHeld] = useState(false);
  const letGo = useRef<() => void>(undefined);
  const release = (): void => letGo.current?.();
  const hold = (): void => {
    if (letGo.current) return;
    const repeat = (): void => {
      shell.key(button, KeyPhase.REPEAT);
      timer = setTimeout(repeat, REPEAT_MS);
    };
    let timer = button === Button.OK ? undefined : setTimeout(repeat, FIRST_REPEAT_MS);
    letGo.current = () => {
      letGo.current = undefined;
      clearTimeout(timer);
      shell.key(button, KeyPhase.UP);
      setHeld(false);
    };
    shell.key(button, KeyPhase.DOWN);
    setHeld(true);
  };
  useEffect(() => () => letGo.current?.(), []);
  return (
    <View
      testID={`pad-${name}`}
      role="button"
      aria-label={name === "ok" ? "OK" : labels.keys[name]}
      onPointerDown={hold}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      style={[styles.key, style, held && lit]}
    >
      {children}
    </View>
  );
}

const styles = StyleSheet.create({
  pad: { width: SIZE, height: SIZE, alignSelf: "center", alignItems: "center", justifyContent: "center" },
  ring: {
    ...StyleSheet.absoluteFill,
    borderRadius: SIZE / 2,
    overflow: "hidden",
    backgroundColor: COLOURS.night,
    transform: [{ rotate: "45deg" }],
  },
  key: { alignItems: "center", justifyContent: "center" },
  arrow: { position: "absolute", width: SIZE / 2 - 1.5, height: SIZE / 2 - 1.5, backgroundColor: COLOURS.raised },
  litArrow: { backgroundColor: "#3d6f83" },
  level: { transform: [{ rotate: "-45deg" }] },
  ok: {
    width: CENTRE,
    height: CENTRE,
    borderRadius: CENTRE / 2,
    borderWidth: 4,
    borderColor: COLOURS.night,
    backgroundColor: COLOURS.gold,
  },
  litOk: { backgroundColor: COLOURS.goldPressed },
});
