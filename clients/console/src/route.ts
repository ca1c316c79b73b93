import { useSyncExternalStore } from "react";

/** Where the operator is, from an address such as `#players/ID`. */
export interface Route {
  page: string;
  id: string;
}

function subscribe(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useRoute(): Route {
  const [, page = "", id = ""] =
    /^#(\w+)(?:\/([\w-]+))?/.exec(useSyncExternalStore(subscribe, () => location.hash)) ?? [];
  return { page, id };
}

export const playerRoute = (id: string): string => `#players/${id}`;
