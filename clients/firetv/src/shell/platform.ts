import type { Button, KeyPhase, Options, Request, TokenStore } from "@rollroom/client";

/** What an entry file supplies. It also feeds keys to a Remote, and maps the import "#svg". */
export interface Platform extends Options {
  tokens: Identity;
  pairing?: Pairing;
  /** A request to send once the app is online. */
  link?: Request;
  /** Text can be typed. Nothing requires it. */
  hasKeyboard?: boolean;
  /** Drops the credential, so that the next connection has none. */
  signOut?(): void;
  /** Fetches the newest version of the app. */
  reload(): void;
}

export interface Identity extends TokenStore {
  /** Switches to an empty store that this instance of the app has to itself. */
  becomeGuest(): void;
}

export interface Pairing extends TokenStore {
  /** Drops the secret in use, so that the app starts without it next time. */
  forget(): void;
}

export interface Remote {
  /** Returns false for a Back that the platform should have, to leave the app. */
  key(button: Button, phase: KeyPhase): boolean;
  setBlurred(blurred: boolean): void;
}
