import { Side, type Snapshot, type Table, type View as ViewState } from "@rollroom/client";
import { type ReactNode, useSyncExternalStore } from "react";
import { StyleSheet, useWindowDimensions, View } from "react-native";
import { PieceNames } from "../art/names";
import { Board } from "../board/Board";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { LABELS, type Language, languageOf } from "../labels/language";
import { useShell } from "../shell/hooks";
import { Dice } from "../table/Dice";
import { PlayerCard } from "../table/PlayerCard";
import { termsText } from "../table/wording";
import { COLOURS } from "../theme";
import { NO_SUCH_GAME } from "./labels";

const BOARD = 440;
const WIDE = { width: 800, height: 464 };
const TALL = { width: 464, height: 672 };

/** A live board that only shows, in whichever of two designs fills its frame better. */
export function Embed({ transparent, flipped }: { transparent: boolean; flipped: boolean }): ReactNode {
  const { client, language } = useShell();
  const snapshot = useSyncExternalStore(client.subscribe, client.snapshot);
  const { width, height } = useWindowDimensions();
  const fit = (design: typeof WIDE): number => Math.min(width / design.width, height / design.height);
  const design = fit(WIDE) > fit(TALL) ? WIDE : TALL;
  const { view } = snapshot;
  const trouble = troubleOf(snapshot, languageOf(language));
  return (
    <View style={[styles.window, !transparent && styles.opaque]}>
      <View style={[styles.stage, design, { transform: [{ scale: fit(design) }] }]}>
        {view?.table && <Game view={{ ...view, flipped }} table={view.table} wide={design === WIDE} />}
        {trouble && (
          <View style={styles.trouble} role="status" testID="trouble">
            <Label size={24}>{trouble}</Label>
          </View>
        )}
      </View>
    </View>
  );
}

function troubleOf({ status, turnedAway, view }: Snapshot, language: Language): string | undefined {
  const labels = LABELS[language];
  if (status === "online") return view?.table?.paused ? labels.troubles.paused[0] : undefined;
  if (status === "refused") return NO_SUCH_GAME[language];
  if (turnedAway) return labels.turnedAway(turnedAway)[1];
  return labels.troubles[status === "connecting" ? status : "reconnecting"][0];
}

function Game({ view, table, wide }: { view: ViewState; table: Table; wide: boolean }): ReactNode {
  const labels = useLabels();
  const card = (side: Side): ReactNode => <PlayerCard table={table} side={side} seats={[]} />;
  const [far, near] = view.flipped ? [Side.WHITE, Side.BLACK] : [Side.BLACK, Side.WHITE];
  const board = table.board && <Board view={view} board={table.board} size={BOARD} />;
  const terms = [table.variant, termsText(labels, table)].filter(Boolean).join(" · ");
  const turn = (
    <View style={[styles.turn, !wide && styles.turnInLine]}>
      <Dice table={table} size={wide ? 80 : 52} />
      {terms !== "" && (
        <View style={styles.terms}>
          <Label size={18} colour={COLOURS.quiet}>
            {terms}
          </Label>
        </View>
      )}
    </View>
  );
  return (
    <PieceNames table={table}>
      <View style={styles.game}>
        {wide && board}
        <View style={styles.column}>
          {card(far)}
          {!wide && board}
          {wide && turn}
          {card(near)}
          {!wide && turn}
        </View>
      </View>
    </PieceNames>
  );
}

const styles = StyleSheet.create({
  window: { flex: 1, alignItems: "center", justifyContent: "center", overflow: "hidden", pointerEvents: "none" },
  opaque: { backgroundColor: COLOURS.night },
  stage: { padding: 12, alignItems: "center", justifyContent: "center" },
  game: { flex: 1, alignSelf: "stretch", flexDirection: "row", gap: 14 },
  column: { flex: 1, justifyContent: "space-between" },
  turn: { alignItems: "center", gap: 16 },
  turnInLine: { flexDirection: "row", justifyContent: "center", height: 56 },
  terms: { flexShrink: 1, paddingHorizontal: 12, paddingVertical: 4, borderRadius: 9, backgroundColor: COLOURS.panel },
  trouble: { position: "absolute", maxWidth: 420, padding: 18, borderRadius: 14, backgroundColor: COLOURS.raised },
});
