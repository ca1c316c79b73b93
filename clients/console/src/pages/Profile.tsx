import { type ReactNode, useEffect, useState } from "react";
import { EndGame } from "../acts/EndGame";
import { Ban, Rename, Unban } from "../acts/moderation";
import { useGet, useList } from "../api/hooks";
import { path } from "../api/request";
import type { Act, FinishedGame, Player } from "../api/types";
import { GameLink } from "../parts/GameLink";
import { Person, Portrait } from "../parts/Person";
import { Progress, Rows } from "../parts/Rows";
import { day, moment, number, rating, terms } from "../words";

const EVERY_MS = 10_000;
/** A game is listed just after it ends, so the reading that follows "End…" can be too early. */
const GAMES_EVERY_MS = 2000;

const ACTS: Record<string, string> = { rename: "Renamed", ban: "Banned", unban: "Unbanned", close: "Report closed" };

/** One player: who they are, what can be done about them, their games and what has been done. */
export function Profile({ id, onRead }: { id: string; onRead: (player: Player) => void }): ReactNode {
  const profile = useGet<Player>(path`/players/${id}`, EVERY_MS);
  const games = useList<FinishedGame>(path`/games?player=${id}&limit=10`, "games", GAMES_EVERY_MS);
  const acts = useList<Act>(path`/journal?player=${id}&limit=10`, "acts", EVERY_MS);
  const [question, setQuestion] = useState<ReactNode>();
  const player = profile.value;
  useEffect(() => player && onRead(player), [player, onRead]);
  if (!player) return <Progress of={profile} />;

  const { game, ban, record } = player;
  const onClose = () => {
    setQuestion(undefined);
    for (const reading of [profile, games, acts]) reading.reload();
  };
  const Sanction = ban ? Unban : Ban;

  return (
    <div className="stack">
      <section className="card stack" aria-label="Profile">
        <div className="profile">
          <Portrait of={player} />
          <div>
            <h2>
              <bdi>{player.name}</bdi>
            </h2>
            <code>{id}</code>
          </div>
          <div className="buttons">
            <button onClick={() => setQuestion(<Rename player={player} onClose={onClose} />)}>Rename…</button>
            <button
              className={ban ? "" : "danger"}
              onClick={() => setQuestion(<Sanction player={player} onClose={onClose} />)}
            >
              {ban ? "Unban…" : "Ban…"}
            </button>
          </div>
        </div>
        <Progress of={profile} />
        {ban && (
          <p className="trouble">
            <strong>Banned until {moment(ban.until)}:</strong> <bdi>{ban.reason}</bdi>
          </p>
        )}
        <dl>
          <Fact name="Rating">{rating(player)}</Fact>
          <Fact name="Won">{number(record?.wins ?? 0)}</Fact>
          <Fact name="Drawn">{number(record?.draws ?? 0)}</Fact>
          <Fact name="Lost">{number(record?.losses ?? 0)}</Fact>
          <Fact name="Last seen">{day(player.lastSeen)}</Fact>
        </dl>
        {game && (
          <div className="spread">
            <span className="tag blue">Has an unfinished game</span>
            <span className="buttons">
              <GameLink game={game} to="watch" className="button primary">
                Watch
              </GameLink>
              <button
                className="danger"
                onClick={() => setQuestion(<EndGame game={game} players={[player.name]} onClose={onClose} />)}
              >
                End…
              </button>
            </span>
          </div>
        )}
      </section>
      <section className="card" aria-label="Finished games">
        <h2>Finished games</h2>
        <Rows list={games} empty="They have finished no game.">
          {(finished) => <Played key={finished.id} game={finished} player={id} />}
        </Rows>
      </section>
      <section className="card" aria-label="Moderation">
        <h2>Moderation</h2>
        <Rows list={acts} empty="No operator has acted on this player.">
          {({ at, act, detail, until }, index) => (
            <li key={index} className="spread">
              <span>
                <strong>{ACTS[act] ?? act}</strong> {until && `until ${moment(until)}: `}
                {act !== "close" && <bdi>{detail}</bdi>}
              </span>
              <span className="quiet">{moment(at)}</span>
            </li>
          )}
        </Rows>
      </section>
      {question}
    </div>
  );
}

function Fact({ name, children }: { name: string; children: string }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function outcomeOf(result: string, asWhite: boolean): [wording: string, colour: string] {
  if (result === "1/2-1/2") return ["Drawn", "gold"];
  if (result !== "1-0" && result !== "0-1") return ["No result", "quiet"];
  return (result === "1-0") === asWhite ? ["Won", "green"] : ["Lost", "rose"];
}

function Played({ game, player }: { game: FinishedGame; player: string }): ReactNode {
  const asWhite = game.white.id === player;
  const onOneRemote = game.white.id === game.black.id;
  const [outcome, colour] = onOneRemote ? [game.result, "quiet"] : outcomeOf(game.result, asWhite);
  return (
    <li className="played">
      <span className={`tag ${colour}`}>{outcome}</span>
      <Person of={asWhite ? game.black : game.white} />
      <small>
        {terms(game)}
        <br />
        {moment(game.endedAt)}
      </small>
      <GameLink game={game.id} to="review">
        Review
      </GameLink>
    </li>
  );
}
