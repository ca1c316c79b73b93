import { createRoot } from "react-dom/client";
import { ShellContext } from "../shell/hooks";
import { Shell } from "../shell/shell";
import { SurroundingsContext } from "../surroundings";
import { browserSurroundings } from "../web/surroundings";
import { Embed } from "./Embed";

const { origin, pathname, searchParams } = new URL(location.href);
const shell = new Shell({
  url: `${origin}${pathname}/ws`,
  name: "rollroom-embed",
  WebSocket,
  now: () => performance.now(),
  tokens: { load: () => "", save: () => undefined, becomeGuest: () => undefined },
});
createRoot(document.getElementById("root") as HTMLElement).render(
  <ShellContext value={shell}>
    <SurroundingsContext value={browserSurroundings(false)}>
      <Embed transparent={searchParams.has("transparent")} flipped={searchParams.has("flipped")} />
    </SurroundingsContext>
  </ShellContext>,
);
