import { type SubmitEvent, type ReactNode, useCallback, useState } from "react";
import { useAction } from "../api/hooks";
import { path } from "../api/request";
import type { Player } from "../api/types";
import { Trouble } from "../parts/Trouble";
import { playerRoute } from "../route";
import { day, rating } from "../words";
import { Profile } from "./Profile";

/** A search reads every player, so it runs only when it is asked for. */
export function Players({ chosen }: { chosen?: string }): ReactNode {
  const [query, setQuery] = useState("");
  const [found, setFound] = useState<Player[]>();
  const search = useAction();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    search.run(async (api) => {
      const { players } = await api<{ players: Player[] }>("GET", path`/players?q=${query.trim()}`);
      setFound(players);
      location.hash = players[0] && players.length === 1 ? playerRoute(players[0].id) : "#players";
    });
  };
  const update = useCallback(
    (player: Player) => setFound((all) => all?.map((one) => (one.id === player.id ? player : one))),
    [],
  );

  return (
    <>
      <h1>Players</h1>
      <div className="split" data-chosen={Boolean(chosen)}>
        <section className="card stack">
          <form role="search" className="search" onSubmit={submit}>
            <input
              type="search"
              aria-label="Name or id"
              placeholder="Name or id"
              required
              maxLength={200}
              value={query}
              onChange={(e) => setQuery(e.target.value)}
            />
            <button className="primary" aria-busy={search.busy}>
              Search
            </button>
          </form>
          <Trouble problem={search.problem} />
          {found?.length === 0 && <p className="empty">No player has that name or id.</p>}
          <ul className="found">
            {found?.map((player) => (
              <li key={player.id}>
                <a href={playerRoute(player.id)} aria-current={player.id === chosen}>
                  <bdi>{player.name}</bdi> {player.ban && <span className="tag rose">Banned</span>}
                  <small>
                    {rating(player)} · Seen {day(player.lastSeen)}
                  </small>
                </a>
              </li>
            ))}
          </ul>
        </section>
        {chosen ? (
          <Profile key={chosen} id={chosen} onRead={update} />
        ) : (
          <p className="empty">Find a player by a part of their name, to see their games or to rename or ban them.</p>
        )}
      </div>
    </>
  );
}
