import { Defs, G, LinearGradient, Path, Stop, Svg } from "#svg";
import { memo, type ReactNode, useId } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { isWhite, kindName, useAltered, useNames } from "./names";
import { EBONY, IVORY, PICTURES } from "./pictures";
import { ALTERED, COUNTER } from "./shapes";

interface Props {
  /** Upper case for White. */
  letter: string;
  size: number;
  /** The picture to draw, if not that of the letter in this game. */
  name?: string;
  /** Goes with `name`, as in PieceName. */
  altered?: boolean;
}

export const Piece = memo(function Piece({ letter, size, name, altered }: Props): ReactNode {
  const gradient = useId();
  const names = useNames();
  const picture = PICTURES.get(name?.toLowerCase() ?? kindName(letter, names));
  const alteredLetters = useAltered();
  const starred = name === undefined ? alteredLetters.includes(letter.toUpperCase()) : altered;
  const paint = isWhite(letter) ? IVORY : EBONY;
  return (
    <View style={{ width: size, height: size }} aria-hidden>
      <Svg width={size} height={size} viewBox="0 0 100 100">
        <Defs>
          <LinearGradient id={gradient} gradientUnits="userSpaceOnUse" x1="32" y1="30" x2="76" y2="52">
            <Stop offset="0" stopColor={paint.lit} />
            <Stop offset="1" stopColor={paint.shaded} />
          </LinearGradient>
        </Defs>
        <Path d="M19 89a31 5 0 1 0 62 0a31 5 0 1 0-62 0z" fill="#000" opacity={0.18} />
        {[...(picture ?? [COUNTER]), ...(starred ? [ALTERED] : [])].map((shape, layer) => (
          <G key={layer} transform={shape.transform} strokeWidth={3} strokeLinejoin="round" strokeLinecap="round">
            {shape.parts.map((part) => (
              <Path key={part} d={part} fill={`url(#${gradient})`} stroke={paint.outline} />
            ))}
            {shape.lines && <Path d={shape.lines} fill="none" stroke={paint.detail} strokeWidth={2.6} />}
          </G>
        ))}
      </Svg>
      {!picture && (
        <Label bold size={size * 0.46} colour={paint.detail} style={styles.letter}>
          {letter.toUpperCase()}
        </Label>
      )}
    </View>
  );
});

const styles = StyleSheet.create({ letter: { position: "absolute", top: "18%", width: "100%", textAlign: "center" } });
