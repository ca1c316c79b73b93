import { MMKV } from "@amazon-devices/react-native-mmkv";
import { server } from "../app.json";
import type { Identity } from "../../src/shell/platform";

const storage = new MMKV();

/** The address entered on this device, or else the one that the app was built with, or "". */
export function loadAddress(): string {
  return storage.getString("address") ?? server;
}

export function saveAddress(address: string): void {
  storage.set("address", address);
}

/** Each server has a token of its own, which no other is ever sent. A guest's lasts until the app closes. */
export function identityAt(url: string): Identity {
  const key = `token ${url}`;
  let guest: string | undefined;
  return {
    load: () => guest ?? storage.getString(key) ?? "",
    save: (token) => (guest === undefined ? storage.set(key, token) : (guest = token)),
    becomeGuest: () => (guest = ""),
  };
}
