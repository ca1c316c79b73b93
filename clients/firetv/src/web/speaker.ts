import type { Speaker } from "../sound/cues";
import type { Tone } from "../sound/tones";

const ATTACK_SECONDS = 0.004;
/** An exponential ramp cannot reach 0. */
const SILENCE = 0.001;
/** How long a browser that allows sound may take to start it. */
const START_MS = 300;

/**
 * Synthesises with Web Audio. Most browsers allow that only after a key or a touch on this device, which a TV that is
 * driven by a phone never gets. Until then sounds are dropped, and `setBlocked` is told.
 */
export function browserSpeaker(setBlocked: (blocked: boolean) => void): Speaker {
  let audio: AudioContext | undefined;
  const report = (): void => setBlocked(audio?.state === "suspended");
  const wake = (): void => {
    if (audio?.state === "running") report();
    else void (audio ??= new AudioContext()).resume().then(report);
  };
  window.addEventListener("keyup", wake, true);
  window.addEventListener("pointerup", wake, true);
  return {
    play(tones) {
      if (!audio) {
        wake();
        setTimeout(report, START_MS);
      }
      if (audio?.state !== "running" || document.hidden || !document.hasFocus()) return;
      for (const tone of tones) strike(audio, tone);
    },
  };
}

function strike(audio: AudioContext, { wave, fromHz, toHz, startMs, lengthMs, volume }: Tone): void {
  const start = audio.currentTime + startMs / 1000;
  const end = start + lengthMs / 1000;
  const oscillator = new OscillatorNode(audio, { type: wave });
  oscillator.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENCE, end);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(end);
}
