import { CloseCode } from "./gen/rollroom/v1/envelope_pb";

/**
 * The state of the connection. It stays "online" through a break of under half a second. Only "connecting",
 * "reconnecting" and "device-away" lead back to "online" by themselves.
 */
export type Status =
  | "closed"
  | "connecting"
  | "online"
  | "reconnecting"
  | "device-away"
  | "not-paired"
  | "token-in-use"
  | "taken-over"
  | "unsupported-version"
  | "credential-expired"
  | "credential-refused"
  | "refused";

const FINAL: Partial<Record<number, Status>> = {
  [CloseCode.TOKEN_IN_USE]: "token-in-use",
  [CloseCode.NOT_PAIRED]: "not-paired",
  [CloseCode.TAKEN_OVER]: "taken-over",
  [CloseCode.UNSUPPORTED_VERSION]: "unsupported-version",
  [CloseCode.CREDENTIAL_EXPIRED]: "credential-expired",
  [CloseCode.CREDENTIAL_EARLY]: "credential-refused",
  [CloseCode.CREDENTIAL_UNSIGNED]: "credential-refused",
  [CloseCode.CREDENTIAL_WRONG_ALGORITHM]: "credential-refused",
  [CloseCode.CREDENTIAL_WRONG_SIGNATURE]: "credential-refused",
  [CloseCode.CREDENTIAL_MISADDRESSED]: "credential-refused",
  [CloseCode.CREDENTIAL_MALFORMED]: "credential-refused",
  [CloseCode.NO_ACCOUNTS]: "credential-refused",
};

/** The status after a close code that forbids reconnecting, or undefined after any other. */
export function finalStatus(code: number): Status | undefined {
  return code >= 4000 && code <= 4099 ? (FINAL[code] ?? "refused") : undefined;
}

/** The reason to show, if a close says that the server is there but has no place for the client just now. */
export function turnedAway(code: number, reason = ""): string | undefined {
  const noPlace: number[] = [CloseCode.OVER_LIMIT, CloseCode.UNAVAILABLE];
  return noPlace.includes(code) ? reason || "there is no place just now" : undefined;
}

/** The wait after so many failures in a row. Jitter keeps a restarted server from meeting everyone at once. */
export function backOffMs(code: number, failures: number, outageMs: number): number {
  if (failures === 0 && code === (CloseCode.RESTARTING as number)) return 30 * Math.random();
  const ceiling = outageMs < 3000 ? 500 : Math.min(outageMs / 2, 5000);
  return Math.min(50 * 2 ** failures, ceiling) * (0.5 + Math.random() / 2);
}
