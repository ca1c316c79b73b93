import { App } from "../App";
import { stayAwakeForPlay } from "../shell/awake";
import { renewBetweenGames } from "../shell/renewal";
import { Shell } from "../shell/shell";
import { listenToGamepads } from "./gamepad";
import { playSounds } from "../sound/cues";
import { browserBookmarks } from "./bookmark";
import { browserSignIn } from "./credential";
import { guardAgainstDoubleClicks } from "./doubleClick";
import { browserIdentity } from "./identity";
import { mendFlexGaps } from "./old/flexGap";
import { browserPairing } from "./pairing";
import { listenToKeyboard } from "./keyboard";
import { declareLanguage } from "./language";
import { takeLink } from "./link";
import { browserReleases } from "./release";
import { browserSpeaker } from "./speaker";
import { browserSurroundings } from "./surroundings";
import { listenToHistory } from "./platformBack";
import { browserWakeLock } from "./wakeLock";
import { mount } from "./mount";

const signIn = browserSignIn();
const link = takeLink();
const pairing = browserPairing(link);
const shell = new Shell({
  url: new URL(".", document.baseURI).href,
  name: "rollroom-web",
  locale: navigator.language,
  WebSocket,
  crypto,
  now: () => performance.now(),
  tokens: browserIdentity(),
  ...signIn,
  hasKeyboard: true,
  pairing,
  bookmarks: pairing ? undefined : browserBookmarks(link),
  link: link.request,
  reload: () => location.reload(),
});
declareLanguage(shell);
listenToKeyboard(shell);
listenToGamepads(shell);
listenToHistory(shell);
guardAgainstDoubleClicks(shell);
stayAwakeForPlay(shell, browserWakeLock());
renewBetweenGames(shell, browserReleases());
// A remote leaves the sounds to its TV.
if (!pairing) playSounds(shell.client, browserSpeaker(shell.setSoundBlocked));
mendFlexGaps();
mount(<App shell={shell} surroundings={browserSurroundings(pairing !== undefined)} />);
