import { EventEmitter, once } from "node:events";
import { fromBinary } from "@bufbuild/protobuf";
import { expect } from "@playwright/test";
import { ClientMessageSchema, Reason, ServerMessageSchema } from "@rollroom/client";

/** How long OK is ignored after an empty roll, and on a dialog that opened by itself. */
export const OK_GUARD_MS = 700;

/** In the order of Choice.press. */
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/**
 * One page, driven by arrows, OK and Back. It overhears the page's frames to know where the arrows lead and when a key
 * has been answered. Tests assert on what the page draws.
 */
export class Tv {
  view;
  focus;
  errors = [];
  sent = 0;
  answered = 0;
  staleKeys = 0;
  frames = new EventEmitter();

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (entry) => /Content Security Policy/.test(entry.text()) && this.errors.push(entry.text()));
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => this.hearSent(fromBinary(ClientMessageSchema, payload)));
      socket.on("framereceived", ({ payload }) => this.hearReceived(fromBinary(ServerMessageSchema, payload)));
    });
  }

  hearSent({ kind }) {
    if (kind.case === "hello" && !kind.value.resume) this.sent = this.answered = 0;
    if (kind.case === "input") this.sent = kind.value.seq;
  }

  hearReceived({ kind, answered, answers }) {
    this.staleKeys += answers.filter(({ refusal }) => refusal?.reason === Reason.STALE).length;
    this.answered = Math.max(this.answered, answered);
    if (kind.case === "view") [this.view, this.focus] = [kind.value, kind.value.focus];
    if (kind.case === "focus") this.focus = kind.value;
    this.frames.emit("frame");
  }

  /** Waits for frames until the condition holds. */
  async until(condition) {
    const signal = AbortSignal.timeout(20_000);
    while (!condition()) {
      await once(this.frames, "frame", { signal }).catch(() => {
        throw new Error(`On "${this.view?.screen.name}" (${this.view?.screen.title?.text}), timed out on ${condition}`);
      });
    }
  }

  find(testId) {
    return this.page.getByTestId(testId);
  }

  async shows(screenName) {
    await expect(this.find(`screen-${screenName}`)).toBeVisible();
  }

  /** Presses a key, and waits until the server has answered its down and its up. */
  async press(key) {
    const last = this.sent + 2;
    await this.page.keyboard.press(key);
    await this.until(() => this.answered >= last);
  }

  ok() {
    return this.press("Enter");
  }

  back() {
    return this.press("Escape");
  }

  /** Moves to the row with this label id, in a list or a grid. */
  async focusRow(id) {
    await expect(this.find(`row-${id}`)).toBeVisible();
    await this.until(() => this.view.screen.rows.some((row) => row.label.id === id));
    for (let presses = 0; presses < 12; presses++) {
      const { rows, focusedRow = -1, columns } = this.view.screen;
      const target = rows.findIndex((row) => row.label.id === id);
      if (target === focusedRow) return;
      const line = (index) => Math.floor(index / Math.max(1, columns));
      const [back, forward] = line(target) === line(focusedRow) ? ARROWS.slice(2) : ARROWS;
      await this.press(target < focusedRow ? back : forward);
    }
    throw new Error(`The arrows did not reach the row ${id}.`);
  }

  /** Chooses rows by their label ids, one after another. */
  async choose(...ids) {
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
  async chooseLocal(id) {
    const row = this.find(`row-${id}`);
    await expect(row).toBeVisible();
    if ((await row.getAttribute("aria-current")) !== "true") await this.page.keyboard.press("ArrowDown");
    await expect(row).toHaveAttribute("aria-current", "true");
    await this.page.keyboard.press("Enter");
  }

  typeCode(code) {
    return this.choose(...[...code].map((digit) => `key.${digit}`));
  }

  /** Moves the cursor to a choice by the fewest arrows. */
  async steerTo(square) {
    const { choices } = this.view;
    const routes = new Map([[this.focus.cursor, []]]);
    for (const [from, route] of routes) {
      for (const [arrow, index] of choices.find((choice) => choice.square === from).press.entries()) {
        if (!routes.has(choices[index].square)) routes.set(choices[index].square, [...route, ARROWS[arrow]]);
      }
    }
    for (const arrow of routes.get(square)) await this.press(arrow);
    expect(this.focus.cursor).toBe(square);
  }

  /** The pieces and the dice as the page labels them. */
  drawn() {
    return this.page
      .locator('[data-testid^="square-"][aria-label*=","], [data-testid="die"]')
      .evaluateAll((elements) => elements.map((element) => element.ariaLabel));
  }
}
