import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import type { BookmarkStore } from "@rollroom/client";
import type { Link } from "./link";
import { slot } from "./storage";

/** The tab's screens, for a reload to return to. A link to a game replaces them. */
export function browserBookmarks({ request }: Link): BookmarkStore {
  const kept = slot("sessionStorage", "bookmark");
  if (request) kept.save("");
  return {
    load() {
      try {
        return base64Decode(kept.load());
      } catch {
        return new Uint8Array();
      }
    },
    save: (bookmark) => kept.save(base64Encode(bookmark)),
  };
}
