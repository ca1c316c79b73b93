import { type ReactNode, useEffect, useState } from "react";
import { Animated, Easing, type ViewStyle } from "react-native";

/** Gives a value that passes through its arguments as an animation runs. */
export type Between = <Value extends number[] | string[]>(...range: Value) => Animated.AnimatedInterpolation<Value[0]>;

interface Props {
  durationMs: number;
  /** Whether it keeps one speed, in place of starting fast and slowing down. */
  steady?: boolean;
  style: (between: Between) => Animated.WithAnimatedObject<ViewStyle>;
  children: ReactNode;
}

/** Plays once, as it mounts. Give it a new key to play it again. */
export function Motion({ durationMs, steady, style, children }: Props): ReactNode {
  const [progress] = useState(() => new Animated.Value(0));
  useEffect(() => {
    const animation = Animated.timing(progress, {
      toValue: 1,
      duration: durationMs,
      easing: steady ? Easing.linear : Easing.out(Easing.cubic),
      useNativeDriver: true,
    });
    animation.start();
    return () => animation.stop();
  }, [progress, durationMs, steady]);
  const between: Between = (...outputRange) =>
    progress.interpolate({ inputRange: outputRange.map((_, index) => index / (outputRange.length - 1)), outputRange });
  return <Animated.View style={style(between)}>{children}</Animated.View>;
}
