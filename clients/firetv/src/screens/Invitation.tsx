import { Path, Svg } from "#svg";
import type { Invitation as InvitationState } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { codeText } from "../table/wording";
import { COLOURS } from "../theme";
import { darkCells } from "./qr";

/** The light margin that scanners need, in cells. */
const QUIET_ZONE = 4;

interface Props {
  invitation: InvitationState;
  centred?: boolean;
  /** Of the QR code. */
  size?: number;
}

export function Invitation({ invitation: { code, url, qr }, centred, size = 140 }: Props): ReactNode {
  const labels = useLabels();
  const cells = (qr?.size ?? 0) + 2 * QUIET_ZONE;
  // With no digits beside the QR code, the link takes their place.
  const beside = code === "";
  return (
    <View style={beside ? styles.ways : [styles.invitation, centred && styles.centred]}>
      <View style={styles.ways}>
        {qr && (
          <View style={styles.qr} role="img" aria-label={labels.qr} testID="qr">
            <Svg width={size} height={size} viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${cells} ${cells}`}>
              <Path d={darkCells(qr)} fill="#000" />
            </Svg>
          </View>
        )}
        {!beside && (
          <View>
            <Label size={18} colour={COLOURS.quiet}>
              {labels.scan}
            </Label>
            <Label bold size={code.length > 6 ? 26 : 42} testID="invitation-code">
              {codeText(code)}
            </Label>
          </View>
        )}
      </View>
      <Label
        size={16}
        colour={COLOURS.quiet}
        selectable
        style={beside ? styles.linkBeside : centred && styles.centredText}
        testID="invitation-url"
      >
        {url}
      </Label>
    </View>
  );
}

const styles = StyleSheet.create({
  invitation: { alignItems: "flex-start", gap: 8 },
  centred: { alignItems: "center" },
  centredText: { textAlign: "center" },
  linkBeside: { flex: 1, minWidth: 0 },
  ways: { flexDirection: "row", alignItems: "center", gap: 16 },
  qr: { borderRadius: 10, backgroundColor: "#fff" },
});
