import { Activity, type ReactNode, useCallback, useState } from "react";
import { type Api, ApiContext } from "./api/hooks";
import { type Method, problemOf, request } from "./api/request";
import { Console } from "./Console";
import { Gate } from "./Gate";
import { keepKey, loadKey } from "./keptKey";

/** Asks for a key, and then shows the console. If the key stops working, the console waits with all that was typed. */
export function App(): ReactNode {
  const [key, setKey] = useState(loadKey);
  const [refused, setRefused] = useState(false);

  const api: Api = useCallback(
    <Answer,>(method: Method, path: string, body?: object, patienceMs?: number) =>
      request<Answer>(key, method, path, body, patienceMs).catch((error: unknown) => {
        if (["wrong-key", "keyless"].includes(problemOf(error).kind)) setRefused(true);
        throw error;
      }),
    [key],
  );
  const change = (next: string) => {
    keepKey(next);
    setKey(next);
    setRefused(false);
  };

  return (
    <ApiContext value={api}>
      {(!key || refused) && <Gate refused={refused} onKey={change} />}
      {key && (
        <Activity mode={refused ? "hidden" : "visible"}>
          <Console onLock={() => change("")} />
        </Activity>
      )}
    </ApiContext>
  );
}
