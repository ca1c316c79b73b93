import { Fragment, type ReactNode } from "react";
import type { Api } from "../api/hooks";
import { path } from "../api/request";
import { type Closing, Question } from "../parts/Question";

export function EndGame({ game, players, onClose }: { game: string; players: string[] } & Closing): ReactNode {
  const act = async (api: Api) => {
    await api("POST", path`/matches/${game}/abort`);
    return "The game has been ended.";
  };
  const names = players.map((name, index) => (
    <Fragment key={index}>
      {index > 0 && " and "}
      <bdi>{name}</bdi>
    </Fragment>
  ));
  return (
    <Question title={<>End the game of {names}?</>} yes="End the game" danger act={act} onClose={onClose}>
      <p className="quiet">It ends at once with no winner, and changes no rating. This cannot be undone.</p>
    </Question>
  );
}
