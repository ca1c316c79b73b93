/** The API is beside the page, under any path that a proxy gives the two. */
const ROOT = "api/v1";

/** A little longer than the server gives itself. */
const PATIENCE_MS = 25_000;

export type Method = "GET" | "POST" | "PUT" | "DELETE";

/** Why a request failed. Its message is a sentence for the operator. */
export class Problem extends Error {
  constructor(
    readonly kind: "away" | "wrong-key" | "keyless" | "refused",
    message: string,
  ) {
    super(message);
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Problem ? error : new Problem("refused", String(error));

interface ProblemDetails {
  detail?: string;
  errors?: { message?: string }[];
}

/** Returns the answer's JSON, or throws a Problem. The key travels only in a header, which no other page can add. */
export async function request<Answer>(
  key: string,
  method: Method,
  path: string,
  body?: object,
  patienceMs = PATIENCE_MS,
): Promise<Answer> {
  const away = (): never => {
    const doubt = method === "GET" ? "" : " This may or may not have been carried out.";
    throw new Problem("away", `The server is not answering.${doubt}`);
  };
  const response = await fetch(ROOT + path, {
    method,
    headers: { ...(key && { Authorization: `Bearer ${key}` }), ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(patienceMs),
  }).catch(away);
  if (response.status === 204) return undefined as Answer;
  const answer: unknown = await response.json().catch(away); // what is not JSON comes from a proxy
  if (response.ok) return answer as Answer;

  if (response.status === 401) {
    throw response.headers.get("Rollroom-Api-Keys") === "none"
      ? new Problem("keyless", "This server has no API key.")
      : new Problem("wrong-key", "That is not an API key of this server.");
  }
  const { detail, errors = [] } = answer as ProblemDetails;
  const reasons = errors.map(({ message }) => message).join("; ");
  throw new Problem("refused", reasons || (detail ?? `The server answered with status ${response.status}.`));
}

/** A tag for paths, which escapes each value. */
export const path = (parts: TemplateStringsArray, ...values: string[]): string =>
  String.raw(parts, ...values.map(encodeURIComponent));
