// The browser's own animations in place of React Native's Animated, which would be a tenth of the page.
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { View, type ViewStyle } from "react-native";

const EASE_OUT_CUBIC = "cubic-bezier(0.333, 1, 0.667, 1)";

/** Gives a value that goes from its first argument to its second as an animation runs. */
export type Between = <Value extends number | string>(from: Value, to: Value) => Value;

interface Props {
  durationMs: number;
  /** Only opacity and transforms can move. */
  style: (between: Between) => ViewStyle;
  children: ReactNode;
}

const start: Between = (from) => from;
const end: Between = (_, to) => to;

/** Plays once, as it mounts. Give it a new key to play it again. */
export function Motion({ durationMs, style, children }: Props): ReactNode {
  const view = useRef<View>(null);
  const [first] = useState({ durationMs, style });
  useLayoutEffect(() => {
    if (first.durationMs === 0) return;
    const keyframes = [start, end].map((between) => keyframe(first.style(between)));
    (view.current as unknown as HTMLElement).animate(keyframes, { duration: first.durationMs, easing: EASE_OUT_CUBIC });
  }, [first]);
  return (
    <View ref={view} style={style(end)}>
      {children}
    </View>
  );
}

function keyframe({ opacity, transform }: ViewStyle): Keyframe {
  const frame: Keyframe = typeof opacity === "number" ? { opacity } : {};
  if (Array.isArray(transform)) {
    frame.transform = (transform as Record<string, number | string>[])
      .flatMap((step) => Object.entries(step))
      .map(([name, value]) => `${name}(${value}${name.startsWith("translate") ? "px" : ""})`)
      .join(" ");
  }
  return frame;
}
