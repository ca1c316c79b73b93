import type { View as ViewState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { COLOURS } from "../theme";

/** For spectators, each side's chance of winning. */
export function ChanceBar({ view: { table, seats } }: { view: ViewState }): ReactNode {
  const labels = useLabels();
  if (table?.whiteChance === undefined || seats.length > 0) return null;
  const white = Math.round(table.whiteChance / 10);
  return (
    <View style={styles.row} testID="chance" aria-label={labels.chance(white)}>
      <Label size={16} style={styles.number}>{`${labels.white} ${white}%`}</Label>
      <View style={styles.black}>
        <View style={[styles.white, { width: `${white}%` }]} />
      </View>
      <Label size={16} style={[styles.number, styles.last]}>{`${100 - white}% ${labels.black}`}</Label>
    </View>
  );
}

const styles = StyleSheet.create({
  row: { flexDirection: "row", alignItems: "center", gap: 6, paddingHorizontal: 4 },
  number: { minWidth: 84 },
  last: { textAlign: "right" },
  black: {
    flex: 1,
    height: 14,
    overflow: "hidden",
    borderRadius: 7,
    borderWidth: 1,
    borderColor: COLOURS.quiet,
    backgroundColor: "#000",
  },
  white: { height: "100%", backgroundColor: COLOURS.paper },
});
