import type { TokenStore } from "@rollroom/client";
import type { Identity } from "../shell/platform";
import type { Link } from "./link";

/** Servers under different paths of one origin share its storage, so a path is part of each key. */
const PATH = new URL(".", document.baseURI).pathname.slice(0, -1);
const ORIGINS_KEY = "rollroom.token";
const KEY = ORIGINS_KEY + PATH;
const PAIRING_KEY = `rollroom.pairing${PATH}`;

/** The browser's token is in localStorage. A guest's is in sessionStorage, which belongs to one tab. */
export function browserIdentity(): Identity {
  try {
    let storage = sessionStorage.getItem(KEY) === null ? localStorage : sessionStorage;
    return {
      // A server that has moved under a path still knows the token that was kept for its origin.
      load: () => storage.getItem(KEY) ?? storage.getItem(ORIGINS_KEY) ?? "",
      save: (token) => storage.setItem(KEY, token),
      becomeGuest: () => {
        storage = sessionStorage;
        storage.setItem(KEY, "");
      },
    };
  } catch {
    // With site data blocked, the device lasts as long as the page.
    let token = "";
    return { load: () => token, save: (value) => (token = value), becomeGuest: () => (token = "") };
  }
}

/**
 * The secret that makes this tab a TV's remote, if it is one. It is in sessionStorage, so that it survives a reload and
 * the phone is its own player in any other tab. A link to a game ends it.
 */
export function browserPairing({ pair, request }: Link): TokenStore | undefined {
  let secret = pair ?? "";
  try {
    if (pair ?? request) sessionStorage.setItem(PAIRING_KEY, secret);
    const load = (): string => sessionStorage.getItem(PAIRING_KEY) ?? "";
    return load() ? { load, save: (value) => sessionStorage.setItem(PAIRING_KEY, value) } : undefined;
  } catch {
    return secret ? { load: () => secret, save: (value) => (secret = value) } : undefined;
  }
}
