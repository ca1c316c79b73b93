import type { Platform } from "../shell/platform";
import { slot } from "./storage";

/**
 * Signs the tab in by `#credential=JWT`, and out by `#credential=`. A browser sends a fragment to no server. Call it
 * before anything else listens to the history.
 */
export function browserSignIn(): Pick<Platform, "credential" | "signOut"> {
  const tab = slot("sessionStorage", "credential");
  tab.save(takeCredential() ?? tab.load());
  // A link that differs from the open page only by its fragment loads nothing, and would count as a press of Back.
  window.addEventListener("popstate", (event) => {
    const given = takeCredential();
    if (given === undefined) return;
    event.stopImmediatePropagation();
    tab.save(given);
    location.reload();
  });
  return { credential: () => tab.load(), signOut: () => tab.save("") };
}

/** Takes the credential out of the address, and so out of the tab's history. */
function takeCredential(): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get("credential");
  if (given === null) return undefined;
  history.replaceState(history.state, "", location.pathname + location.search);
  return given;
}
