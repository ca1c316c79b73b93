import { InLanguage } from "../labels/context";
import { ShellContext } from "../shell/hooks";
import { Shell } from "../shell/shell";
import { SurroundingsContext } from "../surroundings";
import { declareLanguage } from "../web/language";
import { mendFlexGaps } from "../web/old/flexGap";
import { browserSurroundings } from "../web/surroundings";
import { Embed } from "./Embed";
import { mount } from "../web/mount";

const { origin, pathname, searchParams } = new URL(location.href);
const shell = new Shell({
  url: `${origin}${pathname}/ws`,
  name: "rollroom-embed",
  locale: navigator.language,
  WebSocket,
  now: () => performance.now(),
  tokens: { load: () => "", save: () => undefined, becomeGuest: () => undefined },
  reload: () => location.reload(),
});
declareLanguage(shell);
mendFlexGaps();
mount(
  <ShellContext value={shell}>
    <SurroundingsContext value={browserSurroundings(false)}>
      <InLanguage>
        <Embed transparent={searchParams.has("transparent")} flipped={searchParams.has("flipped")} />
      </InLanguage>
    </SurroundingsContext>
  </ShellContext>,
);
