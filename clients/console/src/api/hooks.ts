import { createContext, useCallback, useContext, useEffect, useState } from "react";
import { type Method, type Problem, problemOf } from "./request";
import type { ListPage } from "./types";

/** A request with the operator's key. */
export type Api = <Answer>(method: Method, path: string, body?: object, patienceMs?: number) => Promise<Answer>;

export const ApiContext = createContext<Api>(() => Promise.reject(new Error("There is no key yet.")));

export const useApi = (): Api => useContext(ApiContext);

export interface Reading<Value> {
  /** The last that was read. It outlasts a problem. */
  value?: Value;
  problem?: Problem;
  reload: () => void;
}

/** Reads now, and if `everyMs` is given, again that long after each answer. `read` must be memoised. */
export function useReading<Value>(read: (api: Api) => Promise<Value>, everyMs?: number): Reading<Value> {
  const api = useApi();
  const [latest, setLatest] = useState<Omit<Reading<Value>, "reload">>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const poll = async () => {
      const outcome = await read(api).then(
        (value) => ({ value, problem: undefined }),
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (!wanted) return;
      setLatest((before) => ({ ...before, ...outcome }));
      if (everyMs) timer = setTimeout(() => void poll(), everyMs);
    };
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [api, read, everyMs, reloads]);
  return { ...latest, reload: useCallback(() => setReloads((count) => count + 1), []) };
}

export function useGet<Answer>(path: string, everyMs?: number): Reading<Answer> {
  return useReading(
    useCallback((api) => api<Answer>("GET", path), [path]),
    everyMs,
  );
}

/** Each reading asks again for every page that shows, so their number is limited. */
const MAX_PAGES = 20;

export interface List<Item> extends Reading<{ items: Item[]; hasMore: boolean; partial: boolean }> {
  /** Absent once no more pages can be shown. */
  showMore?: () => void;
}

/** Reads the pages of a list that have been asked for. `path` must have a query. */
export function useList<Item>(path: string, field: string, everyMs?: number): List<Item> {
  const [pages, setPages] = useState(1);
  const read = useCallback(
    async (api: Api) => {
      const list = { items: [] as Item[], hasMore: true, partial: false };
      for (let count = 0, cursor = ""; count < pages && list.hasMore; count++) {
        const page = await api<ListPage<string, Item>>("GET", path + cursor);
        list.items.push(...(page[field] ?? []));
        list.partial ||= Boolean(page.partial);
        list.hasMore = Boolean(page.next);
        cursor = `&cursor=${encodeURIComponent(page.next ?? "")}`;
      }
      return list;
    },
    [path, field, pages],
  );
  return { ...useReading(read, everyMs), showMore: pages < MAX_PAGES ? () => setPages(pages + 1) : undefined };
}

export interface Action {
  busy: boolean;
  problem?: Problem;
  /** Does nothing while the last is under way, so a double click acts once. */
  run: (work: (api: Api) => Promise<unknown>) => void;
}

export function useAction(): Action {
  const api = useApi();
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const run: Action["run"] = (work) => {
    if (state.busy) return;
    setState({ busy: true });
    work(api).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
    );
  };
  return { ...state, run };
}
