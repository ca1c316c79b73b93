import type { SmallBoard as Position, Screen } from "@rollroom/client";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Emblem, FittedEmblem } from "../art/Emblem";
import { hasPortrait, Portrait } from "../art/Portrait";
import { PaletteSample } from "../board/PaletteSample";
import { SmallBoard } from "../board/SmallBoard";
import { Fitted } from "../Fitted";
import { Label } from "../Label";
import { useUpright } from "../Stage";
import { COLOURS, DESIGN } from "../theme";
import { Bracket } from "./Bracket";
import { Guide } from "./Guide";
import { Invitation } from "./Invitation";
import { NameField } from "./NameField";
import { Body, Notice, PageNumber, Prompt, Title, TypedDigits } from "./parts";
import { Plot } from "./Plot";
import { Podium } from "./Podium";
import { Rows } from "./Rows";
import { breadthOf, gistOf, isLadder, isRules, LONG_TITLE } from "./words";

/** With more text than this, in characters, the emblem gives up its room. */
const SHORT_BODY = 130;
/** Up to this length, a text that has the page to itself is set larger. */
const SHORT_ARTICLE = 420;
const FOOTER = 26;

/** A screen that fills the display: its words on the left and its rows on the right, or under a long text. */
export function Page({ screen }: { screen: Screen }): ReactNode {
  const isHome = screen.name === "home";
  const isName = screen.name === "name";
  const hasRows = screen.rows.length > 0;
  const length = screen.body.reduce((sum, { text }) => sum + text.length, 0);
  const wordy = length > SHORT_BODY;
  const charted = Boolean(screen.plot ?? screen.bracket ?? screen.podium[0]);
  const rules = isRules(screen);
  const start = rules ? screen.rows[0]?.board : undefined;
  const article = wordy && screen.rows.length <= 1 && !charted && !rules;
  const articleSize = length <= SHORT_ARTICLE ? 26 : 22;
  const roomy = !rules && (!wordy || screen.name === "variant");
  const emblem = roomy && !screen.typed && !screen.invitation && !screen.guide && !charted && !isName;
  if (useUpright()) return <UprightPage screen={screen} emblem={emblem} start={start} />;
  const fit = { height: DESIGN.height - 2 * DESIGN.marginY - FOOTER, content: gistOf(screen) };
  const words = (
    <View style={[styles.words, emblem && styles.underEmblem, article && styles.article]}>
      {emblem && (ownArt(screen, 150) ?? <Place screen={screen} />)}
      <Title
        screen={screen}
        size={isHome ? 60 : breadthOf(screen.title?.text) > LONG_TITLE ? 26 : 36}
        centred={emblem}
      />
      <Greeting screen={screen}>
        <Body screen={screen} size={article ? articleSize : wordy && !rules ? 20 : 22} centred={emblem} />
      </Greeting>
      {screen.plot && <Plot plot={screen.plot} height={170} />}
      <Podium places={screen.podium} size={76} />
      {screen.bracket && <Bracket bracket={screen.bracket} />}
      {screen.guide && <Guide guide={screen.guide} large />}
      <TypedDigits screen={screen} />
      {screen.invitation && <Invitation invitation={screen.invitation} size={screen.invitation.code ? 160 : 210} />}
      {isName && <NameField />}
      <Notice screen={screen} />
    </View>
  );
  return (
    <View style={styles.page}>
      {article ? (
        <Fitted {...fit}>
          {words}
          {hasRows && (
            <View style={styles.underArticle}>
              <Rows screen={screen} />
            </View>
          )}
        </Fitted>
      ) : (
        <View style={styles.columns}>
          <View style={styles.left}>
            <Fitted {...fit}>{words}</Fitted>
          </View>
          {hasRows && (
            <View
              style={[styles.rows, screen.columns > 1 && !isLadder(screen) && styles.grid, rules && styles.besideRules]}
            >
              <Fitted {...fit} style={styles.centred}>
                {rules && <View style={styles.start}>{start && <SmallBoard board={start} size={320} />}</View>}
                <Rows screen={screen} />
              </Fitted>
            </View>
          )}
        </View>
      )}
      <View style={styles.footer}>
        <Prompt screen={screen} />
        <View style={styles.spacer} />
        <PageNumber screen={screen} />
        <Label bold colour={COLOURS.quiet} aria-hidden>
          Rollroom
        </Label>
      </View>
    </View>
  );
}

/** The board of the game in focus, or else the screen's emblem. Both take the same room, so the words stay still. */
function Place({ screen: { name, rows, focusedRow } }: { screen: Screen }): ReactNode {
  const board = rows[focusedRow ?? -1]?.board;
  if (!board) return <Emblem of={name} />;
  return (
    <View style={styles.liveBoard}>
      <SmallBoard board={board} size={232} />
    </View>
  );
}

/** What a screen shows in place of the emblem, if anything. */
function ownArt({ name, picture }: Screen, portraitSize: number): ReactNode {
  if (name === "looks") return <PaletteSample />;
  if (name === "home" || !hasPortrait(picture)) return undefined;
  return (
    <View style={styles.portrait}>
      <Portrait picture={picture} size={portraitSize} />
    </View>
  );
}

/** The home screen keeps its emblem, and has the player's picture beside their name. */
function Greeting({ screen: { name, picture }, children }: { screen: Screen; children: ReactNode }): ReactNode {
  if (name !== "home" || !hasPortrait(picture)) return children;
  return (
    <View style={styles.greeting}>
      <Portrait picture={picture} size={44} />
      <View style={styles.greetingWords}>{children}</View>
    </View>
  );
}

/** The rows are at the foot, under the thumb. The touch bar stands in for the prompt. */
function UprightPage({ screen, emblem, start }: { screen: Screen; emblem: boolean; start?: Position }): ReactNode {
  return (
    <View style={styles.upright}>
      <View style={styles.uprightWords}>
        {start && (
          <FittedEmblem>
            <Place screen={screen} />
          </FittedEmblem>
        )}
        {emblem &&
          (ownArt(screen, 80) ?? (
            <FittedEmblem>
              <Place screen={screen} />
            </FittedEmblem>
          ))}
        <Title screen={screen} size={screen.name === "home" ? 48 : 32} centred={emblem} />
        <Greeting screen={screen}>
          <Body screen={screen} size={20} centred={emblem} />
        </Greeting>
        {screen.plot && <Plot plot={screen.plot} height={90} />}
        <Podium places={screen.podium} size={48} />
        {screen.bracket && <Bracket bracket={screen.bracket} />}
        {screen.guide && <Guide guide={screen.guide} keyed />}
        <TypedDigits screen={screen} />
        {screen.invitation && <Invitation invitation={screen.invitation} size={200} centred />}
        {screen.name === "name" && <NameField />}
        <Notice screen={screen} />
      </View>
      <Rows screen={screen} />
      <PageNumber screen={screen} />
    </View>
  );
}

const styles = StyleSheet.create({
  upright: { flexGrow: 1, gap: 14, paddingVertical: 8 },
  uprightWords: { flexGrow: 1, justifyContent: "center", gap: 12, paddingHorizontal: 10 },
  page: { flex: 1 },
  liveBoard: { width: 400, height: 240, alignItems: "center" },
  portrait: { alignSelf: "center" },
  greeting: { flexDirection: "row", alignItems: "center", justifyContent: "center", gap: 10, maxWidth: "100%" },
  greetingWords: { flexShrink: 1, minWidth: 0 },
  left: { flex: 1 },
  centred: { justifyContent: "center" },
  columns: { flexDirection: "row", gap: 32 },
  words: { flexGrow: 1, justifyContent: "center", gap: 12 },
  underEmblem: { alignItems: "center", gap: 8 },
  article: { paddingHorizontal: 40, gap: 16 },
  rows: { width: 432, paddingRight: 8 },
  besideRules: { width: 340 },
  start: { height: 340, alignItems: "center" },
  underArticle: { width: 240, alignSelf: "flex-end", marginBottom: 14, paddingRight: 8 },
  grid: { paddingHorizontal: 40, paddingRight: 40 },
  footer: { flexDirection: "row", alignItems: "center", gap: 24, height: FOOTER },
  spacer: { flex: 1 },
});
