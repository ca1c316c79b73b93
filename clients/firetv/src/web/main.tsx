import { createRoot } from "react-dom/client";
import { App } from "../App";
import { Shell } from "../shell/shell";
import { listenToGamepads } from "./gamepad";
import { playSounds } from "../sound/cues";
import { browserIdentity, browserPairing } from "./identity";
import { listenToKeyboard } from "./keyboard";
import { takeLink } from "./link";
import { browserSpeaker } from "./speaker";
import { browserSurroundings } from "./surroundings";
import { listenToHistory } from "./platformBack";

const link = takeLink();
const pairing = browserPairing(link);
const shell = new Shell({
  url: new URL(".", document.baseURI).href,
  name: "rollroom-web",
  WebSocket,
  crypto,
  now: () => performance.now(),
  tokens: browserIdentity(),
  hasKeyboard: true,
  pairing,
  link: link.request,
  reload: () => location.reload(),
});
listenToKeyboard(shell);
listenToGamepads(shell);
listenToHistory(shell);
shell.subscribe(() => {
  // A reload then makes the phone a player of its own.
  if (shell.client.snapshot().status === "not-paired") pairing?.save("");
});
// A remote leaves the sounds to its TV.
if (!pairing) playSounds(shell.client, browserSpeaker());
createRoot(document.getElementById("root") as HTMLElement).render(
  <App shell={shell} surroundings={browserSurroundings(pairing !== undefined)} />,
);
