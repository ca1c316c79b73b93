import type { KeepAwake } from "../shell/awake";

/** Uses the Screen Wake Lock API, which Chromium has from 84, over HTTPS. Without it, this does nothing. */
export function browserWakeLock(): KeepAwake {
  const { wakeLock } = navigator as Partial<Navigator>;
  let wanted = false;
  let held: Promise<WakeLockSentinel | undefined> | undefined;
  const renew = (): void => {
    void held?.then((lock) => lock?.release());
    // A device that is saving its battery may refuse.
    held = wanted && !document.hidden ? wakeLock?.request("screen").catch(() => undefined) : undefined;
  };
  // The browser takes the lock from a page that is hidden.
  document.addEventListener("visibilitychange", renew);
  return (awake) => {
    wanted = awake;
    renew();
  };
}
