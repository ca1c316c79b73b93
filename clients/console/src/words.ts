import type { Game } from "./api/types";

export const number = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 2 });

export const milliseconds = (value: number): string =>
  `${value.toLocaleString("en", { maximumSignificantDigits: 2 })} ms`;

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** In the browser's time zone. */
export const moment = (time: string | number): string =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const day = (date: string): string =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** A question mark follows one that rests on few games, as on a TV. */
export const rating = (of: { rating?: number; provisional?: boolean }): string =>
  of.rating ? `${of.rating}${of.provisional ? "?" : ""}` : "";

export function terms({ variant, timeControl, rated, listed }: Game): string {
  const clock = timeControl ? `${number(timeControl.initialSeconds / 60)}+${timeControl.incrementSeconds}` : "No clock";
  return [variant, clock, rated && "Rated", listed ? "Public" : "Private"].filter(Boolean).join(" · ");
}
