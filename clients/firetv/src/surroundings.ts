import { Palette } from "@rollroom/client";
import { createContext, useContext } from "react";
import { useSnapshot } from "./shell/hooks";

/** What a platform knows of the person and the place. A TV need supply none of it. */
export interface Surroundings {
  /** The app is paired with another device, as its remote. */
  isRemote?: boolean;
  prefersReducedMotion?(): boolean;
  prefersContrast?(): boolean;
}

export const SurroundingsContext = createContext<Surroundings>({});

/** Either the device's setting or the system's is enough. */
export function useReducedMotion(): boolean {
  const system = useContext(SurroundingsContext);
  const chosen = useSnapshot(({ view }) => view?.style?.reducedMotion);
  return chosen === true || system.prefersReducedMotion?.() === true;
}

/** The device's palette. The system's wish for contrast replaces only the standard one. */
export function usePalette(): Palette {
  const system = useContext(SurroundingsContext);
  const chosen = useSnapshot(({ view }) => view?.style?.palette ?? Palette.UNSPECIFIED);
  return chosen === Palette.UNSPECIFIED && system.prefersContrast?.() ? Palette.HIGH_CONTRAST : chosen;
}
