import type { Surroundings } from "../surroundings";

export function browserSurroundings(isRemote: boolean): Surroundings {
  const motion = matchMedia("(prefers-reduced-motion: reduce)");
  const contrast = matchMedia("(prefers-contrast: more)");
  return { isRemote, prefersReducedMotion: () => motion.matches, prefersContrast: () => contrast.matches };
}
