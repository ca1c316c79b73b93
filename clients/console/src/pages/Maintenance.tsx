import { type SubmitEvent, type ReactNode, useState } from "react";
import { type Api, useAction, useGet } from "../api/hooks";
import type { Announcement } from "../api/types";
import { DAY, Duration, HOUR } from "../parts/Duration";
import { Question } from "../parts/Question";
import { Progress } from "../parts/Rows";
import { Trouble } from "../parts/Trouble";
import { moment } from "../words";

const EVERY_MS = 5000;
const MAX_LENGTH = 80;

const LENGTHS: [string, number][] = [
  ["10 minutes", 600],
  ["An hour", HOUR],
  ["A day", DAY],
  ["Until it is taken down", 0],
];

export function Maintenance(): ReactNode {
  const standing = useGet<Announcement>("/maintenance", EVERY_MS);
  const [message, setMessage] = useState("");
  const [seconds, setSeconds] = useState(HOUR);
  const [asking, setAsking] = useState(false);
  const withdrawal = useAction();

  const ask = (event: SubmitEvent) => {
    event.preventDefault();
    setAsking(true);
  };
  const announce = async (api: Api) => {
    await api("PUT", "/maintenance", { message, seconds: seconds || undefined });
    setMessage("");
    standing.reload();
    return "Every screen shows the message.";
  };
  const withdraw = () => withdrawal.run((api) => api("DELETE", "/maintenance").then(standing.reload));
  const shown = standing.value;

  return (
    <>
      <h1>Maintenance</h1>
      <div className="halves">
        <form className="card stack" onSubmit={ask}>
          <h2>Announce to every screen</h2>
          <label>
            Message, of up to {MAX_LENGTH} characters
            <input
              autoComplete="off"
              required
              maxLength={MAX_LENGTH}
              value={message}
              onChange={(e) => setMessage(e.target.value)}
            />
          </label>
          <Duration label="Show it for" choices={LENGTHS} seconds={seconds} onChange={setSeconds} />
          <div className="buttons">
            <button className="primary">Announce…</button>
          </div>
        </form>
        <section className="card stack" aria-label="Showing now">
          <h2>Showing now</h2>
          <Progress of={standing} />
          {shown && !shown.message && <p className="empty">Nothing is announced.</p>}
          {shown?.message && (
            <>
              <blockquote dir="auto">{shown.message}</blockquote>
              <div className="spread">
                <span className="quiet">Until {shown.until ? moment(shown.until) : "it is taken down"}</span>
                <button onClick={withdraw}>Take it down</button>
              </div>
              <Trouble problem={withdrawal.problem} />
            </>
          )}
        </section>
      </div>
      {asking && (
        <Question title="Show this on every screen?" yes="Announce" act={announce} onClose={() => setAsking(false)}>
          <blockquote dir="auto">{message}</blockquote>
          <p className="quiet">It replaces any other announcement.</p>
        </Question>
      )}
    </>
  );
}
