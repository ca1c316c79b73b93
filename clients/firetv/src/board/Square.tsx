import { Circle, Path, Rect, Svg } from "#svg";
import { Mark } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { useNames } from "../art/names";
import { Piece } from "../art/Piece";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { Motion } from "../motion";
import { useShell } from "../shell/hooks";
import { type BoardColours, COLOURS } from "../theme";
import type { Box } from "./geometry";
import type { Stop } from "./route";
import { squareText } from "./spoken";

const SLIDE_MS = 220;
const STOP_MS = 90;
const LONGEST_MS = 580;
const STAR = "M50 20l9 20 22 2-17 15 5 22-19-12-19 12 5-22-17-15 22-2z";

interface Props extends Box {
  name: string;
  /** Its colour, unless the board is drawn under it. */
  ground: string | undefined;
  piece: string | undefined;
  mark: Mark | undefined;
  lastMove: boolean;
  checked: boolean;
  /** Its place among the squares chosen since the pick-up, from 1; 0 if it is not one. */
  step: number;
  colours: BoardColours;
  /** Set while the latest actions concern this square: it names them, so that each is animated once. */
  change: number | undefined;
  /** Where the piece slides in from, relative to this square. */
  fromX: number;
  fromY: number;
  /** In place of that straight line, its stops as JSON. */
  route: string | undefined;
  /** A piece that fades away. */
  taken: string | undefined;
}

const straight = (x: number, y: number): Stop[] => [
  [x, y, 1],
  [0, 0, 1],
];

/** Its props are all plain values, so that a new view draws only the squares that changed. */
export const Square = memo(function Square(props: Props): ReactNode {
  const { name, ground, piece, mark, lastMove, checked, step, colours, change, fromX, fromY, route, taken, ...box } =
    props;
  const slides = fromX !== 0 || fromY !== 0;
  const stops = route ? (JSON.parse(route) as Stop[]) : straight(fromX, fromY);
  const drawn = piece && <Piece letter={piece} size={box.width} />;
  // A piece would hide a star, which then goes in front of it, in a corner.
  const cornered = mark === Mark.STEP && piece !== undefined;
  const shell = useShell();
  return (
    <Pressable
      testID={`square-${name}`}
      aria-label={squareText(useLabels(), useNames(), props)}
      role="button"
      tabIndex={-1}
      onPress={() => shell.point({ case: "square", value: name })}
      style={[styles.square, box, { backgroundColor: ground }, slides && styles.raised]}
    >
      {lastMove && <View testID="last-move" style={[StyleSheet.absoluteFill, { backgroundColor: colours.lastMove }]} />}
      {step > 0 && <View style={[StyleSheet.absoluteFill, { backgroundColor: colours.inHand }]} />}
      {mark !== undefined && (
        <View testID={`mark-${name}`} style={[StyleSheet.absoluteFill, cornered && styles.corner]}>
          <Svg width={box.width} height={box.height} viewBox="0 0 100 100">
            {mark === Mark.CAPTURE && !piece ? (
              <Path d="M33 33l34 34m0-34L33 67" stroke={colours.capture} strokeWidth={13} strokeLinecap="round" />
            ) : (
              <MarkShape mark={mark} colours={colours} />
            )}
          </Svg>
        </View>
      )}
      {checked && <View testID="check" style={[styles.check, { backgroundColor: colours.capture }]} />}
      {taken && (
        <Motion
          key={`taken ${change ?? 0}`}
          durationMs={SLIDE_MS}
          style={(between) => ({ position: "absolute", opacity: between(1, 0) })}
        >
          <Piece letter={taken} size={box.width} />
        </Motion>
      )}
      {slides ? (
        <Motion
          key={change}
          durationMs={Math.min(SLIDE_MS + STOP_MS * (stops.length - 2), LONGEST_MS)}
          steady={stops.length > 2}
          style={(between) => ({
            opacity: between(...stops.map(([, , opacity]) => opacity)),
            transform: [
              { translateX: between(...stops.map(([x]) => x)) },
              { translateY: between(...stops.map(([, y]) => y)) },
            ],
          })}
        >
          {drawn}
        </Motion>
      ) : (
        drawn
      )}
      {step > 0 && (
        <Label
          bold
          size={box.width * 0.28}
          colour={COLOURS.text}
          style={[styles.step, { width: box.width * 0.35 }]}
          testID={`step-${name}`}
        >
          {step}
        </Label>
      )}
    </Pressable>
  );
});

export function MarkShape({
  mark,
  colours: { movable, inHand, move, capture },
}: {
  mark: Mark;
  colours: BoardColours;
}): ReactNode {
  switch (mark) {
    case Mark.PIECE:
      return (
        <Rect
          x={5}
          y={5}
          width={90}
          height={90}
          rx={14}
          fill={inHand}
          fillOpacity={0.75}
          stroke={movable}
          strokeWidth={5}
        />
      );
    case Mark.CAPTURE:
      return <Path d="M0 0h100v100H0zM50 1 1 50l49 49 49-49z" fillRule="evenodd" fill={capture} />;
    case Mark.CASTLING:
      return <Path d="M50 26l24 24-24 24-24-24z" fill={move} />;
    case Mark.STEP:
      return <Path d={STAR} fill="#0b4fd0" stroke="#fff" strokeWidth={4} strokeLinejoin="round" />;
    case Mark.FIRST_MOVE:
      return <Circle cx={50} cy={50} r={15} fill="none" stroke={move} strokeWidth={8} />;
    default:
      return <Circle cx={50} cy={50} r={16} fill={move} />;
  }
}

const styles = StyleSheet.create({
  square: { position: "absolute", outlineWidth: 0 },
  raised: { zIndex: 1 },
  check: { ...StyleSheet.absoluteFill, margin: 4, borderRadius: 99, opacity: 0.75 },
  corner: { zIndex: 1, transformOrigin: "110% -12%", transform: [{ scale: 0.62 }] },
  step: {
    position: "absolute",
    left: 3,
    top: 3,
    borderRadius: 99,
    textAlign: "center",
    backgroundColor: COLOURS.night,
  },
});
