import type { Request } from "@rollroom/client";

/** Longer than any code, id or secret, and short enough to be refused as unknown and not as too large. */
const MAX_LENGTH = 100;

/** What the address asks for. */
export interface Link {
  /** From `?join=`, `?watch=`, `?review=` or `?link=`. */
  request?: Request;
  /** The secret in `?pair=`. */
  pair?: string;
}

/** Takes the link out of the address, so that a reload does not repeat it and no secret stays in sight. */
export function takeLink(): Link {
  const url = new URL(location.href);
  const [code, game, review, link, pair] = ["join", "watch", "review", "link", "pair"].map((name) => {
    const value = url.searchParams.get(name)?.trim().slice(0, MAX_LENGTH);
    url.searchParams.delete(name);
    return value;
  });
  history.replaceState(history.state, "", url);
  if (pair) return { pair };
  if (code) return { request: { case: "join", value: { code } } };
  if (link) return { request: { case: "link", value: { code: link } } };
  if (review) return { request: { case: "review", value: { game: review } } };
  return game ? { request: { case: "watch", value: { game } } } : {};
}
