// The browser's own animations in place of React Native's Animated, which would be a tenth of the page.
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { View, type ViewStyle } from "react-native";

const EASE_OUT_CUBIC = "cubic-bezier(0.333, 1, 0.667, 1)";

/** Gives a value that passes through its arguments as an animation runs. Each call of one style gives as many. */
export type Between = <Value extends number | string>(...stops: Value[]) => Value;

interface Props {
  durationMs: number;
  /** Whether it keeps one speed, in place of starting fast and slowing down. */
  steady?: boolean;
  /** Only opacity and transforms can move. */
  style: (between: Between) => ViewStyle;
  children: ReactNode;
}

const end: Between = (...stops) => stops[stops.length - 1] as never;

function keyframes(style: Props["style"]): Keyframe[] {
  const frames: Keyframe[] = [];
  for (let index = 0, count = 2; index < count; index++) {
    const between: Between = (...stops) => {
      count = stops.length;
      return stops[index] as never;
    };
    frames.push(keyframe(style(between)));
  }
  return frames;
}

/** Plays once, as it mounts. Give it a new key to play it again. */
export function Motion({ durationMs, steady, style, children }: Props): ReactNode {
  const view = useRef<View>(null);
  const [first] = useState({ durationMs, steady, style });
  useLayoutEffect(() => {
    if (first.durationMs === 0) return;
    (view.current as unknown as HTMLElement).animate(keyframes(first.style), {
      duration: first.durationMs,
      easing: first.steady ? "linear" : EASE_OUT_CUBIC,
    });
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
