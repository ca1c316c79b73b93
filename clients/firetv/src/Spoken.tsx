import type { ReactNode } from "react";
import { Platform, StyleSheet, Text, View } from "react-native";

/** Words that only a screen reader gets, each time that they change. */
export function Spoken({ words, testID }: { words: string | undefined; testID: string }): ReactNode {
  return (
    <View style={styles.unseen} aria-live="polite" testID={testID}>
      <Text style={styles.far}>{words}</Text>
    </View>
  );
}

const styles = StyleSheet.create({
  unseen: { position: "absolute", width: 1, height: 1, overflow: "hidden", opacity: 0 },
  // So far outside its box, a browser does not paint it, nor sort the page into layers again when it changes.
  far: { ...Platform.select({ web: { position: "absolute", top: 9999, width: 900 } }) },
});
