/** All that a Client needs from its platform. */
export interface Options {
  /** The address that a TV opens, such as "https://example.org/chess/", or the socket's own, "wss://example.org/ws". */
  url: string;
  WebSocket: new (url: string, protocol: string) => Socket;
  tokens: TokenStore;
  /**
   * Returns a JWT of the operator's sign-in, whose subject is then the player, or "" for none. It is asked for each
   * connection, so it can renew one that is about to expire. If it fails, so does that connection, and another is tried.
   */
  credential?: () => string | Promise<string>;
  /**
   * Makes the client a second remote of another device; `tokens` is then left alone. It loads the `pair` parameter of
   * that device's link at first, and afterwards what the client saved. A remote resends nothing and sends no seed.
   */
  pairing?: TokenStore;
  /** Makes a new run start on the screen where the last one ended. Without it a run starts at home. */
  bookmarks?: BookmarkStore;
  /** The app's name and version, for the operator's log. */
  name?: string;
  /** The language wanted, as a BCP 47 tag such as "de". The player's setting comes first: `View.language` is the one in use. */
  locale?: string;
  /** Stop with the status "token-in-use", and do not take over, if the token is connected elsewhere. */
  onlyIfFree?: boolean;
  /** The source of seeds. Without it they come from the timing of keys. */
  crypto?: { getRandomValues(words: Uint32Array): Uint32Array };
  /** A clock in milliseconds, best a monotonic one. The default is Date.now. */
  now?: () => number;
}

/** Keeps the device's secret between runs. */
export interface TokenStore {
  /** Returns "" when there is none. */
  load(): string;
  save(token: string): void;
}

/** Keeps the last view's bookmark between runs. */
export interface BookmarkStore {
  /** Returns no bytes when there is none. */
  load(): Uint8Array;
  save(bookmark: Uint8Array): void;
}

/** The part of the standard WebSocket that is used. */
export interface Socket {
  binaryType: string;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: ArrayBuffer }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number; reason?: string }) => void): void;
  send(data: Uint8Array): void;
  close(): void;
}
