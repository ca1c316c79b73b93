import { type ReactNode, useState } from "react";
import { EndGame } from "../acts/EndGame";
import { useList } from "../api/hooks";
import type { LiveGame } from "../api/types";
import { GameLink } from "../parts/GameLink";
import { Person } from "../parts/Person";
import { Rows } from "../parts/Rows";
import { number, terms } from "../words";

const EVERY_MS = 3000;

export function Games(): ReactNode {
  const games = useList<LiveGame>("/live?limit=50", "games", EVERY_MS);
  const [ending, setEnding] = useState<LiveGame>();
  const close = () => {
    setEnding(undefined);
    games.reload();
  };

  return (
    <>
      <h1>Live games</h1>
      <section className="card">
        <Rows list={games} empty="Nobody is playing now.">
          {(game) => (
            <li key={game.id} className="game">
              <Person of={game.white} />
              <Person of={game.black} />
              <span className="quiet">
                {terms(game)} · Turn {game.turn}
                {game.spectators > 0 && ` · ${number(game.spectators)} watching`}
              </span>
              <span className="buttons">
                <GameLink game={game.id} to="watch" className="button primary">
                  Watch
                </GameLink>
                <button className="danger" onClick={() => setEnding(game)}>
                  End…
                </button>
              </span>
            </li>
          )}
        </Rows>
      </section>
      {ending && <EndGame game={ending.id} players={[ending.white.name, ending.black.name]} onClose={close} />}
    </>
  );
}
