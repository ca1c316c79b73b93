import type { BrowserContextOptions } from "@playwright/test";
import { Mode, Side } from "@rollroom/client";
import type { Fixtures } from "./fixtures";
import { requestAsNewDevice } from "./request";
import type { Server } from "./server";
import type { Tv } from "./tv";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Opens a device that is to spend a pawn, a knight and a bishop from the opening position. */
export async function openingGame(open: Fixtures["open"], server: Server, device?: BrowserContextOptions): Promise<Tv> {
  const dfen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PNB";
  const token = await requestAsNewDevice(server, {
    case: "create",
    value: { mode: Mode.HOT_SEAT, side: Side.WHITE, dfen },
  });
  const tv = await open("/", { token, device });
  await tv.choose("home.resume");
  await tv.shows("board");
  return tv;
}

/** From a board, opens the screen that pairs a phone, and returns the path of its link. */
export async function pairingLink(tv: Tv): Promise<string> {
  await tv.back();
  await tv.choose("menu.settings", "setting.phone");
  const link = new URL(await tv.find("invitation-url").innerText());
  return link.pathname + link.search;
}
