import type { Request } from "@rollroom/client";

/** Returns the request in `?join=` or `?watch=`, and takes it out of the address so that a reload does not repeat it. */
export function takeLink(): Request | undefined {
  const url = new URL(location.href);
  const code = url.searchParams.get("join")?.trim();
  const game = url.searchParams.get("watch")?.trim();
  url.searchParams.delete("join");
  url.searchParams.delete("watch");
  history.replaceState(null, "", url);
  if (code) return { case: "join", value: { code: code.slice(0, MAX_LENGTH) } };
  return game ? { case: "watch", value: { game: game.slice(0, MAX_LENGTH) } } : undefined;
}

/** Longer than any code or id, and short enough to be refused as unknown and not as too large. */
const MAX_LENGTH = 100;
