type Fields = Record<string, unknown>;

const hasFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !(value instanceof Uint8Array);

/**
 * Returns a message equal to `fresh` that shares with `known` each message and list that has not changed, so that a
 * renderer can skip those by identity. It may change `fresh`, and never `known`. Bytes always count as changed.
 */
export function reuse<Value>(known: unknown, fresh: Value): Value {
  if (!hasFields(known) || !hasFields(fresh)) return fresh;
  const fields: Fields = fresh;
  const keys = Object.keys(fields);
  let same = keys.length === Object.keys(known).length;
  for (const key of keys) {
    fields[key] = reuse(known[key], fields[key]);
    same &&= key in known && fields[key] === known[key];
  }
  return same ? (known as Value) : fresh;
}
