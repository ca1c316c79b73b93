import { EventEmitter, once } from "node:events";
import { fromBinary } from "@bufbuild/protobuf";
import { expect, type JSHandle, type Locator, type Page } from "@playwright/test";
import {
  type ClientMessage,
  ClientMessageSchema,
  type Focus,
  Reason,
  type Screen,
  type ServerMessage,
  ServerMessageSchema,
  type Table,
  type View,
} from "@rollroom/client";

/** How long OK is ignored after an empty roll, and on a dialog that opened by itself. */
export const OK_GUARD_MS = 700;

/** How long a new screen ignores a click where the last one fell. */
const DOUBLE_CLICK_MS = 500;

/** In the order of Choice.press. */
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/**
 * One page, driven by arrows, OK and Back. It overhears the page's frames to know where the arrows lead and when a key
 * has been answered. Tests assert on what the page draws.
 */
export class Tv {
  view!: View;
  focus!: Focus;
  connected = false;
  readonly errors: string[] = [];
  readonly frames = new EventEmitter();
  private sent = 0;
  private answered = 0;
  private staleKeys = 0;
  private lastTap = { x: -100, y: -100 };

  constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (entry) => /Content Security Policy/.test(entry.text()) && this.errors.push(entry.text()));
    page.on("websocket", (socket) => {
      this.connected = true;
      socket.on("close", () => {
        this.connected = false;
        this.frames.emit("frame");
      });
      socket.on("framesent", ({ payload }) => this.hearSent(fromBinary(ClientMessageSchema, payload as Buffer)));
      socket.on("framereceived", ({ payload }) =>
        this.hearReceived(fromBinary(ServerMessageSchema, payload as Buffer)),
      );
    });
  }

  get screen(): Screen {
    return this.view.screen!;
  }

  get table(): Table {
    if (!this.view.table) throw new Error(`There is no table on "${this.screen.name}".`);
    return this.view.table;
  }

  private hearSent({ kind }: ClientMessage): void {
    if (kind.case === "hello" && !kind.value.resume?.focus) this.sent = this.answered = 0;
    if (kind.case === "input") this.sent = kind.value.seq;
  }

  private hearReceived({ kind, answered, answers }: ServerMessage): void {
    this.staleKeys += answers.filter(({ refusal }) => refusal?.reason === Reason.STALE).length;
    this.answered = Math.max(this.answered, answered);
    if (kind.case === "view") [this.view, this.focus] = [kind.value, kind.value.focus!];
    if (kind.case === "focus") this.focus = kind.value;
    this.frames.emit("frame");
  }

  /** Waits for frames until the condition holds. */
  async until(condition: () => unknown): Promise<void> {
    const signal = AbortSignal.timeout(20_000);
    while (!condition()) {
      await once(this.frames, "frame", { signal }).catch(() => {
        throw new Error(`On "${this.screen.name}" (${this.screen.title?.text}), timed out on ${condition}`);
      });
    }
  }

  find(testId: string): Locator {
    return this.page.getByTestId(testId);
  }

  async shows(screenName: string): Promise<void> {
    await expect(this.find(`screen-${screenName}`)).toBeVisible();
  }

  /** Presses a key, and waits until the server has answered its down and its up. */
  async press(key: string): Promise<void> {
    const last = this.sent + 2;
    await this.page.keyboard.press(key);
    await this.until(() => this.answered >= last);
  }

  /** Waits until the server has answered all that the page has sent. */
  async settled(): Promise<void> {
    // The page's frames are reported ahead of this reply.
    await this.page.evaluate("0");
    await this.until(() => this.answered >= this.sent);
  }

  ok(): Promise<void> {
    return this.press("Enter");
  }

  back(): Promise<void> {
    return this.press("Escape");
  }

  /** Taps one thing after another, and never so that two taps make a double tap. */
  async tap(...testIds: string[]): Promise<void> {
    for (const id of testIds) {
      await this.find(id).tap({ trial: true });
      const box = (await this.find(id).boundingBox())!;
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (Math.hypot(x - this.lastTap.x, y - this.lastTap.y) < 50) await this.page.waitForTimeout(DOUBLE_CLICK_MS);
      await this.find(id).tap();
      this.lastTap = { x, y };
    }
  }

  /** Moves to the row with this label id, in a list or a grid. */
  async focusRow(id: string): Promise<void> {
    await expect(this.find(`row-${id}`)).toBeVisible();
    await this.until(() => this.screen.rows.some((row) => row.label?.id === id));
    for (let presses = 0; presses < 12; presses++) {
      const { rows, focusedRow = -1, columns } = this.screen;
      const target = rows.findIndex((row) => row.label?.id === id);
      if (target === focusedRow) return;
      const line = (index: number) => Math.floor(index / Math.max(1, columns));
      const [back, forward] = id.startsWith("promote.") || line(target) === line(focusedRow) ? ARROWS.slice(2) : ARROWS;
      await this.press(target < focusedRow ? back : forward);
    }
    throw new Error(`The arrows did not reach the row ${id}.`);
  }

  /** Chooses rows by their label ids, one after another. */
  async choose(...ids: string[]): Promise<void> {
    for (const id of ids) {
      await this.focusRow(id);
      const { staleKeys } = this;
      await this.ok();
      if (this.staleKeys === staleKeys) continue;
      await this.page.waitForTimeout(OK_GUARD_MS);
      await this.ok();
    }
  }

  /** Chooses one of the two rows of a screen that the client shows by itself. */
  async chooseLocal(id: string): Promise<void> {
    const row = this.find(`row-${id}`);
    await expect(row).toBeVisible();
    if ((await row.getAttribute("aria-current")) !== "true") await this.page.keyboard.press("ArrowDown");
    await expect(row).toHaveAttribute("aria-current", "true");
    await this.page.keyboard.press("Enter");
  }

  typeCode(code: string): Promise<void> {
    return this.choose(...[...code].map((digit) => `key.${digit}`));
  }

  /** Moves the cursor to a choice by the fewest arrows. */
  async steerTo(square: string): Promise<void> {
    const { choices } = this.view;
    const routes = new Map<string, string[]>([[this.focus.cursor, []]]);
    for (const [from, route] of routes) {
      for (const [arrow, index] of choices.find((choice) => choice.square === from)!.press.entries()) {
        if (!routes.has(choices[index].square)) routes.set(choices[index].square, [...route, ARROWS[arrow]]);
      }
    }
    for (const arrow of routes.get(square)!) await this.press(arrow);
    expect(this.focus.cursor).toBe(square);
  }

  /** Makes an action such as "e2e4". */
  async play(action: string): Promise<void> {
    for (const square of [action.slice(0, 2), action.slice(2)]) {
      await this.steerTo(square);
      await this.ok();
    }
  }

  /** Lists each title that the page draws from now on, however briefly. */
  recordTitles(): Promise<JSHandle<unknown[]>> {
    return this.page.evaluateHandle(() => {
      const titles: unknown[] = [];
      const note = () => titles.push(document.querySelector('[data-testid="title"]')?.textContent);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
      return titles;
    });
  }

  /** The pieces and the dice as the page labels them. */
  drawn(): Promise<string[]> {
    return this.page
      .locator('[data-testid^="square-"][aria-label*=","], [data-testid="die"]')
      .evaluateAll((elements) => elements.map((element) => element.ariaLabel!.split(";")[0]));
  }
}
