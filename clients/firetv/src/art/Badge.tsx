import { Circle, Path, Svg } from "#svg";
import type { ReactNode } from "react";
import { COLOURS } from "../theme";

const BADGES = {
  tick: { fill: "#5fd6a0", glyph: "M7 12.5l3.5 3.5L17 9" },
  cross: { fill: COLOURS.alert, glyph: "M8 8l8 8M16 8l-8 8" },
};

/** A small disc for the corner of a die or a tile. */
export function Badge({ kind, size }: { kind: keyof typeof BADGES; size: number }): ReactNode {
  return (
    <Svg width={size} height={size} viewBox="0 0 24 24">
      <Circle cx={12} cy={12} r={11} fill={BADGES[kind].fill} />
      <Path d={BADGES[kind].glyph} fill="none" stroke={COLOURS.night} strokeWidth={2.6} strokeLinecap="round" />
    </Svg>
  );
}
