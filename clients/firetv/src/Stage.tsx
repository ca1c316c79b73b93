import { Defs, RadialGradient, Rect, Stop, Svg } from "#svg";
import { createContext, type ReactNode, type RefObject, useContext, useRef, useState } from "react";
import { type LayoutRectangle, type PointerEvent, StyleSheet, useWindowDimensions, View } from "react-native";
import { COLOURS, DESIGN, UPRIGHT } from "./theme";

const UprightContext = createContext(false);
const PointingContext = createContext(false);
const PointerContext = createContext<RefObject<Spot | undefined>>({ current: undefined });

/** A point in the window. */
interface Spot {
  x: number;
  y: number;
}

/** Where a finger or a mouse last was, if anywhere. */
export const usePointer = (): RefObject<Spot | undefined> => useContext(PointerContext);

/** Whether the window is taller than it is wide, as a phone's is. */
export const useUpright = (): boolean => useContext(UprightContext);

/** Whether a finger or a mouse is in use, and so may need buttons in place of the remote's keys. */
export const usePointing = (): boolean => useContext(PointingContext);

/** Fills the window with the backdrop, and fits into it the TV's design with its safe margins, or the upright one. */
export function Stage({ children }: { children: ReactNode }): ReactNode {
  // Its own layout rules once it is known: a phone's keyboard shrinks the window, and must not turn the design.
  const [layout, setLayout] = useState<LayoutRectangle>();
  const dimensions = useWindowDimensions();
  const { width, height } = layout ?? dimensions;
  const [pointed, setPointed] = useState(false);
  const pointer = useRef<Spot>(undefined);
  const upright = height > width;
  const design = upright ? UPRIGHT : DESIGN;
  const scale = Math.min(width / design.width, height / design.height);
  const stageHeight = upright && scale > 0 ? height / scale : design.height;
  const stage = {
    width: design.width,
    height: stageHeight,
    marginLeft: -design.width / 2,
    marginTop: -stageHeight / 2,
    paddingHorizontal: design.marginX,
    paddingVertical: design.marginY,
    transform: [{ scale }],
  };
  const point = ({ nativeEvent }: PointerEvent): void => {
    pointer.current = { x: nativeEvent.clientX, y: nativeEvent.clientY };
    setPointed(true);
  };
  return (
    <View
      style={styles.window}
      onLayout={({ nativeEvent }) => setLayout(nativeEvent.layout)}
      onPointerMove={point}
      onPointerDown={point}
    >
      <View style={StyleSheet.absoluteFill} aria-hidden>
        <Svg width={width} height={height}>
          <Defs>
            <RadialGradient id="backdrop" cx="28%" cy="40%" r="85%">
              <Stop offset="0" stopColor={COLOURS.glow} />
              <Stop offset="1" stopColor={COLOURS.night} />
            </RadialGradient>
          </Defs>
          <Rect width={width} height={height} fill="url(#backdrop)" />
        </Svg>
      </View>
      <UprightContext value={upright}>
        <PointingContext value={upright || pointed}>
          <PointerContext value={pointer}>
            <View style={[styles.stage, stage]}>{children}</View>
          </PointerContext>
        </PointingContext>
      </UprightContext>
    </View>
  );
}

const styles = StyleSheet.create({
  window: { flex: 1, overflow: "hidden" },
  stage: { position: "absolute", left: "50%", top: "50%" },
});
