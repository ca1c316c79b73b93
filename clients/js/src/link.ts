import type { Gap } from "./gap";
import { CloseCode } from "./gen/rollroom/v1/envelope_pb";
import type { Status } from "./status";

/** The connections that have failed since the last view. */
export interface Outage {
  readonly failures: number;
  readonly since: number;
  /** How the last one closed. */
  readonly code: number;
}

/** Where a client stands with its server. */
export type Link =
  /** It has stopped trying, and the status says why. */
  | { readonly phase: "stopped"; readonly status: Status }
  /** It waits for a view, and inputs go nowhere. */
  | { readonly phase: "dialling"; readonly outage?: Outage; readonly takeOver?: boolean }
  /** It waits for a view, but the break is still short enough to hide: inputs are kept. */
  | { readonly phase: "bridging"; readonly outage: Outage; readonly gap: Gap }
  /** The view has come, and the kept inputs wait for the answers to those that were sent again. */
  | { readonly phase: "resending"; readonly gap: Gap }
  | { readonly phase: "live" };

/** Whether the current connection has brought a view. */
export const hasView = ({ phase }: Link): boolean => phase === "live" || phase === "resending";

export const gapOf = (link: Link): Gap | undefined => ("gap" in link ? link.gap : undefined);

/** The outage once another connection has failed. */
export function outageAfter(link: Link, code: number, now: number): Outage {
  const before = "outage" in link ? link.outage : undefined;
  return { failures: (before?.failures ?? 0) + 1, since: before?.since ?? now, code };
}

/** What the app is told. `wasOnline` says that this run has had a view. */
export function statusOf(link: Link, wasOnline: boolean): Status {
  if (link.phase === "stopped") return link.status;
  if (link.phase !== "dialling") return "online";
  if (link.outage?.code === (CloseCode.DEVICE_AWAY as number)) return "device-away";
  return wasOnline ? "reconnecting" : "connecting";
}
