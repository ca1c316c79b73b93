import type { ReactNode } from "react";
import { Platform, StyleSheet, View } from "react-native";
import { Piece } from "../art/Piece";
import { useLabels } from "../labels/context";
import { useSnapshot } from "../shell/hooks";
import { type BoardColours, COLOURS } from "../theme";
import { boxOf, type Geometry, pieceOn } from "./geometry";

interface Props {
  geometry: Geometry;
  rows: readonly string[];
  colours: BoardColours;
  /** OK acts on the board, and not on a row. */
  hasKeys: boolean;
}

/** The mover's cursor and piece in hand. This layer alone follows the focus, so an arrow does not redraw the board. */
export function Cursor({ geometry, rows, colours, hasKeys }: Props): ReactNode {
  const inHand = useSnapshot(({ focus }) => focus?.inHand);
  const labels = useLabels();
  const piece = inHand && pieceOn(rows, inHand);
  return (
    <View style={styles.layer}>
      {piece ? (
        <View
          testID="in-hand"
          aria-label={labels.inHand(inHand)}
          style={[styles.inHand, boxOf(geometry, inHand), { backgroundColor: colours.inHand }]}
        >
          <View style={styles.lifted}>
            <Piece letter={piece} size={geometry.side} />
          </View>
        </View>
      ) : null}
      <Frame geometry={geometry} colours={colours} hasKeys={hasKeys} />
    </View>
  );
}

/** All that an arrow renders. It moves by its transform, which needs no layout and, on a layer of its own, no paint. */
function Frame({ geometry, colours, hasKeys }: Omit<Props, "rows">): ReactNode {
  const square = useSnapshot(({ focus }) => focus?.cursor);
  const pressed = useSnapshot(({ okArmed }) => okArmed && hasKeys);
  const labels = useLabels();
  if (!square) return null;
  const { left, top, width, height } = boxOf(geometry, square);
  const transform = [{ translateX: left }, { translateY: top }, { scale: pressed ? 0.94 : 1.1 }];
  return (
    <View
      testID="cursor"
      aria-label={labels.cursor(square)}
      style={[styles.frame, { width, height, borderColor: colours.cursor, transform }]}
    />
  );
}

const styles = StyleSheet.create({
  layer: { ...StyleSheet.absoluteFill, zIndex: 2, pointerEvents: "none" },
  inHand: { position: "absolute" },
  lifted: { transform: [{ translateY: -7 }, { rotate: "-7deg" }, { scale: 1.18 }] },
  frame: {
    position: "absolute",
    borderWidth: 4.5,
    borderRadius: 9,
    ...Platform.select({ web: { willChange: "transform" } }),
    boxShadow: `0 0 0 2px ${COLOURS.night}, inset 0 0 0 1.5px #fff, 0 0 12px 3px rgba(0, 0, 0, 0.45)`,
  },
});
