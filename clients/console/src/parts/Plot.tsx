import type { ReactNode } from "react";
import type { Sample } from "../api/samples";
import type { Status } from "../api/types";
import { number } from "../words";

/** The plot spans the first of these that holds every sample. */
const SPANS_MINUTES = [1, 2, 5, 10];
/** A line is broken across a longer silence. */
const GAP_MS = 8000;

export interface Series {
  colour: "gold" | "blue" | "green" | "rose" | "quiet";
  /** Where it is undefined, the line has a gap. */
  read: (status: Status) => number | undefined;
}

/** From 0 to 100, with y running down. */
type Point = [x: number, y: number];

/** Returns the first of 2, 4, 6, 8 and 10 times a power of ten that leaves room above a value. */
function ceilingOver(value: number): number {
  const unit = 2 * 10 ** Math.floor(Math.log10(value));
  return (Math.floor(value / unit) + 1) * unit;
}

/** Returns each unbroken run of a series. */
function runsOf(samples: Sample[], { read }: Series, place: (atMs: number, value: number) => Point): Point[][] {
  const runs: Point[][] = [];
  let lastMs = -Infinity;
  for (const { atMs, status } of samples) {
    const value = read(status);
    if (value === undefined) continue;
    if (atMs - lastMs > GAP_MS) runs.push([]);
    runs.at(-1)?.push(place(atMs, value));
    lastMs = atMs;
  }
  return runs;
}

function Run({ points }: { points: Point[] }): ReactNode {
  const line = `M${points.map((point) => point.map((n) => n.toFixed(2)).join(" ")).join("L")}`;
  return (
    <>
      <path className="area" d={`${line}V100H${points[0]?.[0] ?? 0}z`} />
      <path className="line" d={`${line}h0`} />
    </>
  );
}

/** Values over time, from zero up. */
export function Plot({ label, samples, series }: { label: string; samples: Sample[]; series: Series[] }): ReactNode {
  const endMs = samples.at(-1)?.atMs ?? 0;
  const covered = (endMs - (samples[0]?.atMs ?? 0)) / 60_000;
  const minutes = SPANS_MINUTES.find((span) => span >= covered) ?? covered;
  const highest = Math.max(0, ...series.flatMap(({ read }) => samples.map(({ status }) => read(status) ?? 0)));
  const top = ceilingOver(highest || 1);
  const place = (atMs: number, value: number): Point => [
    100 - (100 * (endMs - atMs)) / (minutes * 60_000),
    100 - (100 * value) / top,
  ];

  return (
    <div className="plot" role="img" aria-label={`${label}: at most ${number(highest)} in the last ${minutes} min`}>
      <div className="values">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{number(value)}</span>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path className="grid" d="M0 0H100M0 50H100M0 100H100" />
        {series.map((one) => (
          <g key={one.colour} className={one.colour}>
            {runsOf(samples, one, place).map((points, index) => (
              <Run key={index} points={points} />
            ))}
          </g>
        ))}
      </svg>
      <div className="times">
        <span>{minutes} min ago</span>
        <span>now</span>
      </div>
    </div>
  );
}
