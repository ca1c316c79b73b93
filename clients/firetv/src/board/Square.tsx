import { Circle, Path, Rect, Svg } from "#svg";
import { Mark } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { Piece } from "../art/Piece";
import { isWhite, kindName } from "../art/shapes";
import { useShell } from "../shell/hooks";
import type { BoardColours } from "../theme";
import type { Box } from "./geometry";

interface Props extends Box {
  name: string;
  dark: boolean;
  piece: string | undefined;
  mark: Mark | undefined;
  lastMove: boolean;
  colours: BoardColours;
}

/** Its props are all plain values, so that a new view draws only the squares that changed. */
export const Square = memo(function Square({ name, dark, piece, mark, lastMove, colours, ...box }: Props): ReactNode {
  const shell = useShell();
  return (
    <Pressable
      testID={`square-${name}`}
      aria-label={piece ? `${name}, ${isWhite(piece) ? "white" : "black"} ${kindName(piece)}` : name}
      role="button"
      tabIndex={-1}
      onPress={() => shell.point({ case: "square", value: name })}
      style={[styles.square, box, { backgroundColor: dark ? colours.dark : colours.light }]}
    >
      {lastMove && <View testID="last-move" style={[StyleSheet.absoluteFill, { backgroundColor: colours.lastMove }]} />}
      {mark !== undefined && (
        <View testID={`mark-${name}`} style={StyleSheet.absoluteFill}>
          <Svg width={box.width} height={box.height} viewBox="0 0 100 100">
            <MarkShape mark={mark} colours={colours} />
          </Svg>
        </View>
      )}
      {piece && <Piece letter={piece} size={box.width} />}
    </Pressable>
  );
});

function MarkShape({ mark, colours: { movable, move, capture } }: { mark: Mark; colours: BoardColours }): ReactNode {
  switch (mark) {
    case Mark.PIECE:
      return (
        <Rect
          x={5}
          y={5}
          width={90}
          height={90}
          rx={14}
          fill={movable}
          fillOpacity={0.36}
          stroke={movable}
          strokeWidth={5}
        />
      );
    case Mark.CAPTURE:
      return <Path d="M0 0h100v100H0zM50 1 1 50l49 49 49-49z" fillRule="evenodd" fill={capture} opacity={0.9} />;
    case Mark.CASTLING:
      return <Path d="M50 26l24 24-24 24-24-24z" fill={move} />;
    case Mark.STEP:
      return <Circle cx={50} cy={50} r={30} fill="none" stroke={move} strokeWidth={8} strokeDasharray="15 8.5" />;
    default:
      return <Circle cx={50} cy={50} r={16} fill={move} />;
  }
}

const styles = StyleSheet.create({ square: { position: "absolute", outlineWidth: 0 } });
