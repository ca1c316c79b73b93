import { useState } from "react";
import { useReducedMotion } from "./surroundings";

export { type Between, Motion } from "#motion";

/** How much a count rose when it last changed: 0 at first sight, and for a device that wants no motion. */
export function useRise(count: number): number {
  const reducedMotion = useReducedMotion();
  const [seen, setSeen] = useState({ count, rise: 0 });
  if (seen.count !== count) setSeen({ count, rise: reducedMotion ? 0 : Math.max(0, count - seen.count) });
  return seen.rise;
}
