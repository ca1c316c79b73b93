import { Circle, G, Path, Rect, Svg } from "#svg";
import type { Guide as GuideState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Piece } from "../art/Piece";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { usePalette } from "../surroundings";
import { type BoardColours, boardColours, COLOURS } from "../theme";

interface Props {
  guide: GuideState;
  large?: boolean;
  /** Whether the diagram has a key, which puts the description under it. */
  keyed?: boolean;
}

/** How a piece moves: a diagram beside its name and description. */
export function Guide({ guide, large = false, keyed = large }: Props): ReactNode {
  const { piece, about, hops } = guide;
  const rows = guide.rows.map((row, y) =>
    row.replace(/m/g, (_, x: number) => (hops.includes(y * row.length + x) ? "H" : "m")),
  );
  const colours = boardColours(usePalette());
  const labels = useLabels();
  const size = large ? 234 : 135;
  const side = size / rows.length;
  // X is both o and x.
  const used = rows.join("").replace(/X/g, "ox");
  const description = (
    <Label size={large ? 20 : 16} colour={COLOURS.quiet}>
      {about}
    </Label>
  );
  return (
    <View style={styles.guide} testID="guide">
      <View style={styles.across}>
        <View style={styles.diagram} aria-hidden>
          <Svg width={size} height={size} viewBox={`0 0 ${10 * rows.length} ${10 * rows.length}`}>
            {rows.flatMap((row, y) =>
              Array.from(row, (symbol, x) => (
                <G key={`${x} ${y}`} transform={`translate(${10 * x} ${10 * y})`}>
                  <Cell symbol={symbol} dark={(x + y) % 2 === 0} colours={colours} />
                </G>
              )),
            )}
          </Svg>
          <View style={styles.centre}>
            {piece && <Piece letter={piece.letter} name={piece.name} altered={piece.altered} size={side * 1.2} />}
          </View>
        </View>
        <View style={styles.words}>
          {large && piece && <Piece letter={piece.letter} name={piece.name} altered={piece.altered} size={84} />}
          <Label bold size={large ? 24 : 20} colour={COLOURS.gold} testID="guide-name">
            {guide.label || piece?.name}
          </Label>
          {keyed
            ? Object.entries(labels.diagram).map(
                ([symbol, meaning]) =>
                  used.includes(symbol) && (
                    <View key={symbol} style={styles.meaning}>
                      <Svg width={20} height={20} viewBox="0 0 10 10">
                        <Cell symbol={symbol} dark={false} colours={colours} />
                      </Svg>
                      <Label size={16} style={styles.words}>
                        {meaning}
                      </Label>
                    </View>
                  ),
              )
            : description}
        </View>
      </View>
      {keyed && <View style={styles.description}>{description}</View>}
    </View>
  );
}

function Cell({ symbol, dark, colours }: { symbol: string; dark: boolean; colours: BoardColours }): ReactNode {
  const { move, capture } = colours;
  return (
    <>
      <Rect width={10} height={10} fill={dark ? colours.dark : colours.light} />
      {"oX".includes(symbol) && <Circle cx={5} cy={5} r={3.6} fill={move} />}
      {symbol === "m" && <Circle cx={5} cy={5} r={2} fill={move} />}
      {symbol === "i" && <Circle cx={5} cy={5} r={2.4} fill="none" stroke={move} strokeWidth={1.3} />}
      {symbol === "c" && <Path d="M5 1l4 4-4 4-4-4z" fill={capture} />}
      {symbol === "H" && <Path d="M5 1.5l4 7H1z" fill={capture} />}
      {symbol === "h" && <Path d="M5 1.5l4 7H1z" fill={move} />}
      {"xX".includes(symbol) && (
        <Path d="M3 3l4 4m0-4L3 7" stroke={symbol === "x" ? capture : "#fff"} strokeWidth={1.4} />
      )}
    </>
  );
}

const styles = StyleSheet.create({
  guide: { gap: 12 },
  across: { flexDirection: "row", alignItems: "center", gap: 12 },
  diagram: { borderRadius: 6, overflow: "hidden" },
  centre: { ...StyleSheet.absoluteFill, alignItems: "center", justifyContent: "center" },
  words: { flex: 1, gap: 2 },
  meaning: { flexDirection: "row", alignItems: "center", gap: 6, marginTop: 2 },
  description: { minHeight: 72 },
});
