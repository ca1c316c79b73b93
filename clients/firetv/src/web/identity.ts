import type { Identity } from "../shell/platform";

const KEY = "rollroom.token";

/** The browser's token is in localStorage. A guest's is in sessionStorage, which belongs to one tab. */
export function browserIdentity(): Identity {
  try {
    let storage = sessionStorage.getItem(KEY) === null ? localStorage : sessionStorage;
    return {
      load: () => storage.getItem(KEY) ?? "",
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
