import { createRoot } from "react-dom/client";
import { App } from "../App";
import { Shell } from "../shell/shell";
import { browserIdentity } from "./identity";
import { listenToKeyboard } from "./keyboard";
import { takeLink } from "./link";

const shell = new Shell({
  url: new URL("ws", location.href).href.replace(/^http/, "ws"),
  name: "rollroom-web",
  WebSocket,
  crypto,
  now: () => performance.now(),
  tokens: browserIdentity(),
  hasKeyboard: true,
  link: takeLink(),
  reload: () => location.reload(),
});
listenToKeyboard(shell);
createRoot(document.getElementById("root") as HTMLElement).render(<App shell={shell} />);
