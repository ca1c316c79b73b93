import type { Snapshot } from "@rollroom/client";
import { createContext, useContext, useEffect, useReducer, useSyncExternalStore } from "react";
import type { Shell } from "./shell";

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error("useShell needs a ShellContext above it.");
  return shell;
}

/** Reads one part of the snapshot, and renders again only when that part changes. */
export function useSnapshot<Part>(select: (snapshot: Snapshot) => Part): Part {
  const shell = useShell();
  return useSyncExternalStore(shell.subscribe, () => select(shell.snapshot()));
}

/** What is left now of a time in the table. It stands still while the table is paused or the server out of reach. */
export function useCountdown(leftMs: number, running: boolean): number {
  const { client } = useShell();
  const readAt = useSnapshot((snapshot) => (running ? snapshot.tableReadAt : 0));
  const online = useSnapshot((snapshot) => snapshot.status === "online");
  const counts = useSnapshot((snapshot) => running && !snapshot.view?.table?.paused);
  const [, redraw] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    if (!counts || !online) return;
    const interval = setInterval(redraw, 100);
    return () => clearInterval(interval);
  }, [counts, online]);
  return counts ? Math.max(0, leftMs - (client.now() - readAt)) : leftMs;
}
