import { type ReactNode, useState } from "react";
import type { Api } from "../api/hooks";
import { path } from "../api/request";
import type { Named } from "../api/types";
import { DAY, Duration, HOUR } from "../parts/Duration";
import { type Closing, Question } from "../parts/Question";

type Props = { player: Named } & Closing;

const BAN_LENGTHS: [string, number][] = [
  ["An hour", HOUR],
  ["A day", DAY],
  ["A week", 7 * DAY],
  ["30 days", 30 * DAY],
  ["A year", 365 * DAY],
];

const asking = (verb: string, { name }: Named) => (
  <>
    {verb} <bdi>{name}</bdi>?
  </>
);

export function Rename({ player, onClose }: Props): ReactNode {
  const [name, setName] = useState("");
  const act = async (api: Api) => {
    const renamed = await api<Named>("POST", path`/players/${player.id}/rename`, { name: name.trim() });
    return `The player is now called ${renamed.name}.`;
  };
  return (
    <Question title={asking("Rename", player)} yes="Rename" act={act} onClose={onClose}>
      <label>
        New name
        <input autoComplete="off" maxLength={200} value={name} onChange={(e) => setName(e.target.value)} />
      </label>
      <p className="quiet">Leave it empty, and the server makes one up.</p>
    </Question>
  );
}

export function Ban({ player, onClose }: Props): ReactNode {
  const [reason, setReason] = useState("");
  const [seconds, setSeconds] = useState(DAY);
  const act = async (api: Api) => {
    await api("POST", path`/players/${player.id}/ban`, { reason, seconds });
    return "The player has been banned.";
  };
  return (
    <Question title={asking("Ban", player)} yes="Ban" danger act={act} onClose={onClose}>
      <label>
        Reason, which the player is shown
        <input autoComplete="off" required maxLength={200} value={reason} onChange={(e) => setReason(e.target.value)} />
      </label>
      <Duration label="Length" choices={BAN_LENGTHS} seconds={seconds} onChange={setSeconds} />
    </Question>
  );
}

export function Unban({ player, onClose }: Props): ReactNode {
  const act = async (api: Api) => {
    await api("POST", path`/players/${player.id}/unban`);
    return "The ban has been lifted.";
  };
  return (
    <Question title={asking("Unban", player)} yes="Unban" act={act} onClose={onClose}>
      <p className="quiet">They can play again at once.</p>
    </Question>
  );
}
