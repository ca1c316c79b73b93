import { Path, Svg } from "#svg";
import type { ReactNode } from "react";
import { COLOURS } from "../theme";

const STROKES = {
  up: "M5 15.5l7-7 7 7",
  down: "M5 8.5l7 7 7-7",
  left: "M15.5 5l-7 7 7 7",
  right: "M8.5 5l7 7-7 7",
  back: "M11 5l-7 7 7 7M4.5 12H20",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  pad: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  screen: "M8 2.5h8a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM11 17.5h2",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name, size = 24 }: { name: IconName; size?: number }): ReactNode {
  return (
    <Svg width={size} height={size} viewBox="0 0 24 24">
      <Path
        d={STROKES[name]}
        fill="none"
        stroke={COLOURS.text}
        strokeWidth={2.2}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </Svg>
  );
}
