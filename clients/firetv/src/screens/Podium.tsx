import type { Medallist } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Portrait } from "../art/Portrait";
import { Label } from "../Label";
import { COLOURS } from "../theme";

const METALS = [COLOURS.gold, "#cfd8dc", "#d9925a"];

/** Up to three players on their steps, the winner in the middle. The size is a portrait's. */
export function Podium({ places, size }: { places: Medallist[]; size: number }): ReactNode {
  if (places.length === 0) return null;
  const [first, second, third] = places;
  return (
    <View style={styles.podium} testID="podium">
      {[second, first, third].map((player, index) => (
        <View key={index} style={styles.column}>
          {player && (
            <>
              <Portrait picture={player.picture} size={size} />
              <Label bold size={16} style={styles.name}>
                {player.name}
              </Label>
              <View
                style={[
                  styles.step,
                  { height: (size * (5 - player.place)) / 2.6, backgroundColor: METALS[player.place - 1] },
                ]}
              >
                <Label bold size={size * 0.45} colour={COLOURS.night}>
                  {player.place}
                </Label>
              </View>
            </>
          )}
        </View>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  podium: { flexDirection: "row", alignItems: "flex-end", gap: 6 },
  column: { flex: 1, minWidth: 0, alignItems: "center", gap: 4 },
  name: { textAlign: "center", maxWidth: "100%" },
  step: {
    alignSelf: "stretch",
    alignItems: "center",
    justifyContent: "center",
    borderTopLeftRadius: 10,
    borderTopRightRadius: 10,
  },
});
