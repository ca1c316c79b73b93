import type { Identity } from "../shell/platform";

/** Texts that outlast the app, by key. */
export interface Storage {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
}

/** What an installed app keeps on its device. */
export class Memory {
  /** `builtIn` is the address that the app was built with, or "". */
  constructor(
    private readonly storage: Storage,
    private readonly builtIn: string,
  ) {}

  /** The address entered on this device, or else the built-in one. */
  loadAddress(): string {
    return this.storage.get("address") ?? this.builtIn;
  }

  saveAddress(address: string): void {
    this.storage.set("address", address);
  }

  /** Each server has a token of its own, which no other is ever sent. A guest's lasts until the app closes. */
  identityAt(url: string): Identity {
    const key = `token ${url}`;
    let guest: string | undefined;
    return {
      load: () => guest ?? this.storage.get(key) ?? "",
      save: (token) => {
        if (guest === undefined) this.storage.set(key, token);
        else guest = token;
      },
      becomeGuest: () => (guest = ""),
    };
  }
}
