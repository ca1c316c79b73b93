// Words the message that shows while the app draws nothing, and loads the page again after a failure that may pass.
// It is ES5, for browsers that cannot read the app.
/* global window, document, navigator, location, setTimeout, XMLHttpRequest */
import WORDINGS from "./plain.json";

var RETRY_MS = 15000;
var message = document.getElementById("plain");
var root = document.getElementById("root");
var language = (navigator.languages || [navigator.language || ""])
  .map(function (tag) {
    return tag.split("-")[0].toLowerCase();
  })
  .concat("en")
  .filter(function (code) {
    return WORDINGS[code];
  })[0];

function say(what) {
  message.lang = language;
  message.className = what;
  message.textContent = WORDINGS[language][what];
}

/** Reloads only when the server answers, since the browser's own error page would never try again. */
function retry() {
  setTimeout(function () {
    var request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.timeout = RETRY_MS;
    request.onloadend = function () {
      // An installed app has its own files, and no status.
      if (request.status === 200 || location.protocol === "file:") location.reload();
      else retry();
    };
    request.send();
  }, RETRY_MS);
}

function fail(what) {
  if (message.className !== "unloaded") return;
  say(what);
  if (what === "failed") retry();
}

say("unloaded");
window.addEventListener(
  "error",
  function (event) {
    if (event.target.tagName === "SCRIPT") return fail("failed");
    // The app empties the page after an error that it cannot get past. Other errors leave the app running.
    if (event.target !== window || root.firstChild) return;
    fail(/SyntaxError/.test(event.message) || !window.ResizeObserver ? "tooOld" : "failed");
  },
  true,
);
