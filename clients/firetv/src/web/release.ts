import type { Releases } from "../shell/renewal";

const RELOADED_KEY = "rollroom.renewed";
/** Nodes of two releases may answer in turn, so a reload may bring either. A tab tries this seldom. */
const RELOAD_EVERY_MS = 3_600_000;

/** A page's scripts and styles are named by their content, so their names tell its release. */
function filesOf(page: Document): string[] {
  const elements = Array.from(page.querySelectorAll("script[src], link[rel=stylesheet]"));
  const names = elements.map((element) => element.getAttribute("src") ?? element.getAttribute("href") ?? "");
  // A TV or a proxy may add files of its own.
  return names.filter((name) => name.startsWith("assets/"));
}

async function read(address: string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}.`);
  return response.text();
}

/** The releases of the server that sent this page. */
export function browserReleases(): Releases {
  return {
    running: filesOf(document).join(" "),
    served: async () => filesOf(new DOMParser().parseFromString(await read(location.href), "text/html")).join(" "),
    // They are cached for good, so the new page has them whichever node answers next.
    async download(release) {
      await Promise.all(release.split(" ").map(read));
    },
    restart() {
      // Where storage is blocked this throws, as it should: a reload would lose the player.
      if (Date.now() - Number(sessionStorage.getItem(RELOADED_KEY)) < RELOAD_EVERY_MS) return;
      sessionStorage.setItem(RELOADED_KEY, String(Date.now()));
      location.reload();
    },
  };
}
