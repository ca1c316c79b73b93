import type { ReactNode } from "react";
import { StyleSheet, Text, View } from "react-native";

/** Words that only a screen reader gets, each time that they change. */
export function Spoken({ words, testID }: { words: string | undefined; testID: string }): ReactNode {
  return (
    <View style={styles.unseen} aria-live="polite" testID={testID}>
      <Text>{words}</Text>
    </View>
  );
}

const styles = StyleSheet.create({
  unseen: { position: "absolute", width: 1, height: 1, overflow: "hidden", opacity: 0 },
});
