import type { ReactNode } from "react";
import type { List, Reading } from "../api/hooks";
import { Trouble } from "./Trouble";

/** Says that a reading is awaited or was refused. That the server is away is said once, by the frame. */
export function Progress({ of: { value, problem } }: { of: Reading<unknown> }): ReactNode {
  if (problem?.kind === "refused") return <Trouble problem={problem} />;
  return value === undefined && <p className="empty">Waiting for the server…</p>;
}

interface Props<Item> {
  list: List<Item>;
  /** What to say when there is none. */
  empty: string;
  /** Returns an `li` with a key. */
  children: (item: Item, index: number) => ReactNode;
}

export function Rows<Item>({ list, empty, children }: Props<Item>): ReactNode {
  const { value, showMore } = list;
  return (
    <>
      <Progress of={list} />
      {value?.partial && <p className="trouble">A node is not answering, so this list is not whole.</p>}
      {value &&
        (value.items.length ? <ul className="rows">{value.items.map(children)}</ul> : <p className="empty">{empty}</p>)}
      {value?.hasMore &&
        (showMore ? (
          <button className="more" onClick={showMore}>
            Show more
          </button>
        ) : (
          <p className="empty">The API lists the rest.</p>
        ))}
    </>
  );
}
