import { type Clock, OfferKind, Phase, type Player, Side, type Table } from "@rollroom/client";
import { memo, type ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Piece } from "../art/Piece";
import { hasPortrait, Portrait } from "../art/Portrait";
import { Label } from "../Label";
import { useLabels } from "../labels/context";
import { breadthOf } from "../screens/words";
import { useCountdown } from "../shell/hooks";
import { COLOURS } from "../theme";
import { clockText, dangerText, letterFor, seatNews, seatText } from "./wording";

const LOW_TIME_MS = 20_000;
/** A broader name is set smaller, and may take two lines. */
const LONG_NAME = 20;

interface Props {
  table: Table;
  side: Side;
  seats: Side[];
}

export const PlayerCard = memo(function PlayerCard({ table, side, seats }: Props): ReactNode {
  const labels = useLabels();
  const player = side === Side.WHITE ? table.white : table.black;
  if (!player) return null;
  const playing = table.phase !== Phase.WAITING && table.phase !== Phase.OVER;
  const awaited = table.offer?.kind === OfferKind.DOUBLE ? table.offer.by !== side : table.mover === side;
  const lit = playing ? awaited : table.result?.winner === side;
  return (
    <View
      style={[styles.card, lit && styles.lit]}
      testID={side === Side.WHITE ? "player-white" : "player-black"}
      aria-current={lit}
    >
      <Avatar player={player} side={side} lit={lit} />
      <View style={styles.words}>
        <Label
          bold
          size={breadthOf(player.name) > LONG_NAME ? 16 : 20}
          colour={player.name ? COLOURS.text : COLOURS.quiet}
        >
          {player.name || labels.seat.open}
        </Label>
        <Caption table={table} side={side} seats={seats} player={player} />
      </View>
      {table.cube?.owner === side && <CubeFace value={table.cube.value} />}
      {player.clock && <ClockFace clock={player.clock} />}
    </View>
  );
});

/** A piece of the player's colour, which is a badge on their picture if they have one. */
function Avatar({ player, side, lit }: { player: Player; side: Side; lit: boolean }): ReactNode {
  const pictured = hasPortrait(player.picture);
  return (
    <View>
      <Portrait picture={player.picture} size={42} />
      <View style={[styles.avatar, pictured && styles.badge, lit && styles.litAvatar, !player.name && styles.vacant]}>
        <Piece letter={letterFor(side, "K")} name={player.bot ? "knight" : "king"} size={pictured ? 20 : 38} />
      </View>
    </View>
  );
}

function Caption({ table, side, seats, player }: Props & { player: Player }): ReactNode {
  const labels = useLabels();
  const claimInMs = useCountdown(player.claimInMs ?? 0, player.claimInMs !== undefined);
  const news = seatNews(labels, table, player, side, claimInMs);
  const danger = !news && seats.length === 0 && player.kingDanger > 0;
  const checks = side === Side.WHITE ? table.board?.whiteChecks : table.board?.blackChecks;
  return (
    <View style={styles.caption}>
      <Label size={danger ? 16 : 18} colour={news ? COLOURS.gold : COLOURS.quiet} style={styles.yielding}>
        {news ?? seatText(labels, table, player, side, seats)}
      </Label>
      <Label size={16} colour={COLOURS.alert} testID="king-danger">
        {danger && dangerText(labels, player.kingDanger)}
      </Label>
      {checks && (
        <Label bold size={18} colour={checks.given > 0 ? COLOURS.gold : COLOURS.text} testID="checks">
          {labels.checks(checks.given, checks.needed)}
        </Label>
      )}
    </View>
  );
}

/** Both clocks on one line, for when a dialog leaves no room for the cards. They run on under a menu. */
export const Clocks = memo(function Clocks({ table: { white, black } }: { table: Table }): ReactNode {
  const labels = useLabels();
  if (!white?.clock || !black?.clock) return null;
  return (
    <View style={styles.clocks}>
      <Label size={18} colour={COLOURS.quiet}>
        {labels.white}
      </Label>
      <ClockFace clock={white.clock} />
      <ClockFace clock={black.clock} />
      <Label size={18} colour={COLOURS.quiet}>
        {labels.black}
      </Label>
    </View>
  );
});

function ClockFace({ clock }: { clock: Clock }): ReactNode {
  const leftMs = useCountdown(clock.leftMs, clock.running);
  const backgroundColor = leftMs < LOW_TIME_MS ? COLOURS.alert : COLOURS.paper;
  return (
    <View style={[styles.clock, clock.running && { backgroundColor }]} role="timer" testID="clock">
      <Label bold size={24} colour={clock.running ? COLOURS.night : COLOURS.quiet} style={styles.digits}>
        {clockText(leftMs)}
      </Label>
    </View>
  );
}

/** The doubling cube. */
export function CubeFace({ value }: { value: number }): ReactNode {
  return (
    <View style={styles.cube} testID="cube" aria-label={useLabels().cube(value)}>
      <Label bold size={17} colour={COLOURS.night}>{`×${value}`}</Label>
    </View>
  );
}

const styles = StyleSheet.create({
  card: {
    flexDirection: "row",
    alignItems: "center",
    gap: 9,
    minHeight: 60,
    paddingHorizontal: 7,
    borderRadius: 14,
    borderWidth: 2,
    borderColor: COLOURS.raised,
    backgroundColor: COLOURS.panel,
  },
  lit: { borderColor: COLOURS.gold, backgroundColor: COLOURS.raised },
  avatar: { padding: 2, borderRadius: 9, backgroundColor: "#8aa3ad" },
  badge: { position: "absolute", right: -7, bottom: -5, padding: 0, borderRadius: 10 },
  litAvatar: { backgroundColor: COLOURS.gold },
  vacant: { opacity: 0.3 },
  words: { flex: 1 },
  caption: { flexDirection: "row", flexWrap: "wrap", columnGap: 8 },
  yielding: { flexShrink: 1 },
  clock: {
    minWidth: 72,
    paddingHorizontal: 6,
    paddingVertical: 4,
    borderRadius: 9,
    alignItems: "center",
    backgroundColor: COLOURS.night,
  },
  clocks: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 10 },
  digits: { fontVariant: ["tabular-nums"] },
  cube: { minWidth: 34, padding: 6, borderRadius: 8, alignItems: "center", backgroundColor: "#9fd8ef" },
});
