import { Path, Svg } from "#svg";
import { memo, type ReactNode } from "react";
import { View } from "react-native";
import { FACES, INK } from "./portraits";
import { ball } from "./shapes";

/** Whether this app can draw a picture. A later server may have more. */
export const hasPortrait = (picture = ""): boolean => Object.keys(FACES).includes(picture);

/** A player's picture, or nothing if it is unknown. */
export const Portrait = memo(function Portrait({ picture, size }: { picture: string; size: number }): ReactNode {
  const face = hasPortrait(picture) ? FACES[picture] : undefined;
  if (!face) return null;
  const outline = { stroke: INK, strokeWidth: 2.6, strokeLinejoin: "round", strokeLinecap: "round" } as const;
  return (
    <View style={{ width: size, height: size }} aria-hidden testID={`portrait-${picture}`}>
      <Svg width={size} height={size} viewBox="0 0 100 100">
        <Path d={ball(50, 50, 50)} fill={face.ground} />
        {face.parts.map(([path, colour]) => (
          <Path key={path} d={path} fill={colour} {...outline} />
        ))}
        {face.marks.map(([path, colour]) => (
          <Path key={path} d={path} fill={colour} />
        ))}
        {face.lines && <Path d={face.lines} fill="none" {...outline} />}
      </Svg>
    </View>
  );
});
