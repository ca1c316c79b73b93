import type { Pairing } from "../shell/platform";
import type { Link } from "./link";
import { slot } from "./storage";

/**
 * What makes this tab a TV's remote, if it is one. It belongs to the tab, so that the phone is its own player in any
 * other. A link to a game ends it, and a new pairing link replaces it only once the server has accepted that.
 */
export function browserPairing({ pair, request }: Link): Pairing | undefined {
  const tab = slot("sessionStorage", "pairing");
  // A link works once, so the browser remembers what it was given for the last one.
  const usedLink = slot("localStorage", "pairing-link");
  const granted = slot("localStorage", "pairing-granted");
  if (request) tab.save("");
  if (pair && pair === usedLink.load()) tab.save(granted.load());
  else if (pair && !tab.load()) tab.save(pair);
  let secret = pair && pair !== usedLink.load() ? pair : tab.load();
  if (!secret) return undefined;
  return {
    load: () => secret,
    save(given) {
      usedLink.save(secret);
      granted.save(given);
      tab.save((secret = given));
    },
    forget() {
      if (tab.load() === secret) tab.save("");
    },
  };
}
