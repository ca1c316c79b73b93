import type { Identity } from "../shell/platform";
import { PATH } from "./storage";

const ORIGINS_KEY = "rollroom.token";
const KEY = ORIGINS_KEY + PATH;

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
