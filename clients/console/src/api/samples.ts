import { useCallback, useRef } from "react";
import { type Api, type Reading, useReading } from "./hooks";
import type { Status } from "./types";

const EVERY_MS = 2000;
const KEPT_MS = 10 * 60_000;
/** Short, so that a server that hangs is soon said to be away. */
const PATIENCE_MS = 5000;

export interface Sample {
  atMs: number;
  status: Status;
}

/** The status as it has been read over the last ten minutes, the oldest first. */
export function useSamples(): Reading<Sample[]> {
  const kept = useRef<Sample[]>([]);
  const read = useCallback(async (api: Api) => {
    const status = await api<Status>("GET", "/status", undefined, PATIENCE_MS);
    const atMs = Date.now();
    kept.current = [...kept.current.filter((sample) => sample.atMs > atMs - KEPT_MS), { atMs, status }];
    return kept.current;
  }, []);
  return useReading(read, EVERY_MS);
}
