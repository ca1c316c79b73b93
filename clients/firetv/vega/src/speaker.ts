import {
  AudioChannelMask,
  AudioContentType,
  AudioFlags,
  type AudioPlaybackStream,
  AudioPlaybackStreamBuilder,
  AudioSampleFormat,
  AudioSampleRate,
  AudioUsageType,
} from "@amazon-devices/keplerscript-audio-lib";
import type { Speaker } from "../../src/sound/cues";
import type { Tone } from "../../src/sound/tones";

const RATE = AudioSampleRate.SAMPLE_RATE_16_KHZ;
const ATTACK_SAMPLES = 0.004 * RATE;
const SILENCE = 0.001;

const samples = (ms: number): number => Math.round((ms * RATE) / 1000);

/** Mixes tones into 16-bit mono samples, with the glide and the envelope that the browser gives them. */
function synthesise(tones: readonly Tone[]): ArrayBuffer {
  const mix = new Float32Array(Math.max(...tones.map((tone) => samples(tone.startMs) + samples(tone.lengthMs))));
  for (const { wave, fromHz, toHz, startMs, lengthMs, volume } of tones) {
    const [start, length] = [samples(startMs), samples(lengthMs)];
    const [glide, decay] = [(toHz / fromHz) ** (1 / length), (SILENCE / volume) ** (1 / length)];
    for (let at = 0, angle = 0, hz = fromHz, gain = volume; at < length; at++, hz *= glide, gain *= decay) {
      const sine = Math.sin((angle += (2 * Math.PI * hz) / RATE));
      const height = wave === "sine" ? sine : (2 / Math.PI) * Math.asin(sine);
      mix[start + at] += height * gain * Math.min(1, at / ATTACK_SAMPLES);
    }
  }
  return Int16Array.from(mix, (value) => Math.max(-1, Math.min(1, value)) * 0x7fff).buffer;
}

async function openStream(): Promise<AudioPlaybackStream> {
  const builder = new AudioPlaybackStreamBuilder();
  builder.setAudioConfig({
    sampleRate: RATE,
    channelMask: AudioChannelMask.CHANNEL_MONO,
    format: AudioSampleFormat.FORMAT_PCM_16_BIT,
  });
  builder.setAudioAttributes({
    contentType: AudioContentType.CONTENT_TYPE_SONIFICATION,
    usage: AudioUsageType.USAGE_MEDIA,
    tag: "rollroom",
    flags: AudioFlags.FLAG_NONE,
  });
  const stream = await builder.buildAsync();
  await stream.startAsync();
  return stream;
}

/** Plays through one stream, opened for the first sound. A sound that fails is dropped. */
export class VegaSpeaker implements Speaker {
  /** Set while the app is in the background. */
  silent = false;
  private stream: Promise<AudioPlaybackStream> | undefined;
  private readonly sounds = new Map<readonly Tone[], ArrayBuffer>();

  play(tones: readonly Tone[]): void {
    if (this.silent) return;
    (this.stream ??= openStream())
      .then((stream) => {
        const sound = this.sounds.get(tones) ?? synthesise(tones);
        this.sounds.set(tones, sound);
        return stream.writeAsync(sound);
      })
      .catch((error: unknown) => console.warn("No sound:", error));
  }
}
