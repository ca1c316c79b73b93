import type { KeepAwake } from "../../shell/awake";

/** The system that an installed page runs in. */
export interface Host {
  /** What the server is told that the client is. */
  name: string;
  keepAwake: KeepAwake;
  exit(): void;
}
