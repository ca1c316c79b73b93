import { type SubmitEvent, type ReactNode, useState } from "react";
import { useAction, useReading } from "./api/hooks";
import { Problem, request } from "./api/request";
import { Brand } from "./parts/Brand";
import { Trouble } from "./parts/Trouble";

const PROBE_EVERY_MS = 3000;

/** With no key it is always refused, and the refusal says whether the server has any. */
const probe = () => request("", "GET", "/status");

interface Props {
  /** The key that the console had no longer works. */
  refused: boolean;
  onKey: (key: string) => void;
}

/** Takes a key, and passes it on once the server has accepted it. */
export function Gate({ refused, onKey }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const server = useReading(probe, PROBE_EVERY_MS).problem;
  const check = useAction();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const key = typed.trim();
    check.run(async () => {
      if (!/^[!-~]+$/.test(key)) throw new Problem("wrong-key", "An API key is ASCII characters, with no spaces.");
      await request(key, "GET", "/status");
      onKey(key);
    });
  };

  return (
    <main className="gate">
      <Brand />
      {server?.kind === "keyless" ? (
        <HowToSetAKey />
      ) : (
        <form className="card stack" onSubmit={submit}>
          <h1>{refused ? "The key no longer works" : "Enter an API key"}</h1>
          <p className="quiet">
            Use a key that the server was given with <code>--api-key</code>. Only this tab keeps it.
            {refused && " What you had typed is still there."}
          </p>
          <label>
            API key
            <input
              type="password"
              autoComplete="off"
              autoFocus
              required
              value={typed}
              onChange={(e) => setTyped(e.target.value)}
            />
          </label>
          <Trouble problem={server?.kind === "away" ? server : check.problem} />
          <button className="primary" aria-busy={check.busy}>
            Open the console
          </button>
        </form>
      )}
    </main>
  );
}

function HowToSetAKey(): ReactNode {
  return (
    <section className="card stack">
      <h1>This server has no API key</h1>
      <p className="quiet">
        The console needs one. Stop the server, and start it again with a key and your usual flags:
      </p>
      <pre>
        {
          "export ROLLROOM_API_KEY=$(openssl rand -hex 24)\necho $ROLLROOM_API_KEY\nrollroom serve --admin-listen 127.0.0.1:9090"
        }
      </pre>
      <p className="quiet">
        Then open <code>http://127.0.0.1:9090/</code> and enter the key. The flag <code>--api-key KEY</code> does the
        same as the variable.
      </p>
    </section>
  );
}
