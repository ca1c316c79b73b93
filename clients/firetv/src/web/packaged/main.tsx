// The entry of the page that the webOS, Tizen and Android packages hold. The server's own page has none of this.
import { languageOf } from "../../labels/language";
import { Launcher } from "../../launcher/launcher";
import { Memory, type Storage } from "../../launcher/memory";
import { stayAwakeForPlay } from "../../shell/awake";
import { Shell } from "../../shell/shell";
import { playSounds } from "../../sound/cues";
import { guardAgainstDoubleClicks } from "../doubleClick";
import { listenToGamepads } from "../gamepad";
import { listenToKeyboard } from "../keyboard";
import { declareLanguage } from "../language";
import { mendFlexGaps } from "../old/flexGap";
import { browserSpeaker } from "../speaker";
import { browserWakeLock } from "../wakeLock";
import { androidHost, listenToAndroid } from "./android";
import { Doorway } from "./doorway";
import type { Host } from "./host";
import { Installed } from "./Installed";
import { tizenHost } from "./tizen";
import { webosHost } from "./webos";
import { mount } from "../mount";

const host = tizenHost() ?? webosHost() ?? androidHost() ?? browserHost();
const builtIn = document.querySelector<HTMLMetaElement>('meta[name="rollroom-server"]')?.content ?? "";
const memory = new Memory(deviceStorage(), builtIn);
let current: Shell | undefined;
const speaker = browserSpeaker((blocked) => current?.setSoundBlocked(blocked));
const launcher = new Launcher(memory, connect);
const doorway = new Doorway(launcher, () => host.exit());

if (!current) document.documentElement.lang = languageOf(navigator.language);
listenToKeyboard(doorway);
listenToGamepads(doorway);
listenToAndroid(doorway);
mendFlexGaps();
mount(<Installed launcher={launcher} doorway={doorway} />);

function connect(url: string): Shell {
  const shell: Shell = new Shell({
    url,
    name: host.name,
    locale: navigator.language,
    WebSocket,
    crypto,
    now: () => performance.now(),
    tokens: memory.identityAt(url),
    reload: () => shell.client.connect(),
  });
  if (current) host.keepAwake(false);
  current = shell;
  stayAwakeForPlay(shell, (awake) => {
    if (shell === current) host.keepAwake(awake);
  });
  declareLanguage(shell);
  guardAgainstDoubleClicks(shell);
  playSounds(shell.client, speaker);
  // The question must not hide a game that has begun or come back, whose clock runs.
  shell.subscribe(() => {
    const { status, view } = shell.snapshot();
    if (status === "online" && view?.table) doorway.choose("stay");
  });
  return shell;
}

/** For the page opened from its folder on a computer. */
function browserHost(): Host {
  return { name: "rollroom-web", keepAwake: browserWakeLock(), exit: () => window.close() };
}

/** The keys have no path in them, as an update may move the app's files. Where storage fails, the page still remembers. */
function deviceStorage(): Storage {
  const saved = new Map<string, string>();
  return {
    get(key) {
      try {
        return saved.get(key) ?? localStorage.getItem(`rollroom.${key}`) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(key, value) {
      saved.set(key, value);
      try {
        localStorage.setItem(`rollroom.${key}`, value);
      } catch {
        // It lasts until the app closes.
      }
    },
  };
}
