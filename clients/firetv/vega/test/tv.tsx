import "../index";
import { fromBinary } from "@bufbuild/protobuf";
import { type ClientMessage, ClientMessageSchema, type Focus, ServerMessageSchema, type View } from "@rollroom/client";
import { setTimeout as sleep } from "node:timers/promises";
import { Component, type ReactNode } from "react";
import { create, type ReactTestInstance, type ReactTestRenderer } from "react-test-renderer";
import { Root } from "../src/Root";
import { device } from "./native";

export const SERVER = process.env.TEST_SERVER!;

/** In the order of Choice.press. */
const ARROWS = ["up", "down", "left", "right"];
const REMOTE = { uniqueId: "aa:bb:cc:dd:ee:ff" };

let crash: unknown;

/** Keeps an error in rendering for `until` to throw. */
class Boundary extends Component<{ children: ReactNode }> {
  static getDerivedStateFromError(error: unknown): object {
    crash = error;
    return {};
  }

  override render(): ReactNode {
    return crash ? null : this.props.children;
  }
}

export async function until(condition: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 30_000; !condition(); await sleep(5)) {
    if (crash) throw crash;
    if (Date.now() > deadline) throw new Error(`Timed out on ${condition}`);
  }
}

export const sent = (): ClientMessage["kind"][] =>
  device.sent.map((data) => fromBinary(ClientMessageSchema, data).kind);

/** The running app, driven by native events. It overhears the socket to know where the arrows lead. */
export class Tv {
  view!: View;
  focus!: Focus;
  private answered = 0;
  private readonly renderer: ReactTestRenderer = create(
    <Boundary>
      <Root />
    </Boundary>,
  );

  async start(screen: string): Promise<this> {
    device.events.on("websocketMessage", this.hear);
    await until(() => device.events.listenerCount("key"));
    await this.shows(screen);
    return this;
  }

  private readonly hear = ({ data }: { data: string }): void => {
    const { kind, answered } = fromBinary(ServerMessageSchema, Buffer.from(data, "base64"));
    this.answered = answered;
    if (kind.case === "view") [this.view, this.focus] = [kind.value, kind.value.focus!];
    if (kind.case === "focus") this.focus = kind.value;
  };

  async quit(): Promise<void> {
    device.events.off("websocketMessage", this.hear);
    this.renderer.unmount();
    await until(() => device.sockets.size === 0 && device.events.listenerCount("key") === 0);
  }

  find(testID: string): ReactTestInstance["props"] | undefined {
    return this.renderer.root.findAllByProps({ testID })[0]?.props;
  }

  shows(screen: string): Promise<void> {
    return until(() => this.find(`screen-${screen}`));
  }

  down(eventType: string): void {
    device.events.emit("key", { eventType, eventKeyAction: 0, deviceIdentifier: REMOTE });
  }

  up(eventType: string): void {
    device.events.emit("key", { eventType, eventKeyAction: 1, deviceIdentifier: REMOTE });
  }

  /** Presses keys one after another, waiting for the server's answer to each that was sent. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      const before = device.sent.length;
      this.down(key);
      if (key === "back") for (const phase of ["PRESSED", "RELEASED"]) device.events.emit("BACK", { phase });
      this.up(key);
      const inputs = sent()
        .slice(before)
        .filter((kind) => kind.case === "input");
      await until(() => inputs.every(({ value }) => value.seq <= this.answered));
      await sleep(0);
    }
  }

  async choose(id: string): Promise<void> {
    const target = this.view.screen!.rows.findIndex((row) => row.label?.id === id);
    const distance = target - this.view.screen!.focusedRow!;
    await this.press(...Array<string>(Math.abs(distance)).fill(distance < 0 ? "up" : "down"), "select");
  }

  /** Moves the cursor to another choice, if an arrow leads to one. */
  async nudge(): Promise<void> {
    const { choices } = this.view;
    const here = choices.findIndex(({ square }) => square === this.focus.cursor);
    const arrow = ARROWS[choices[here]!.press.findIndex((index) => index !== here)];
    if (arrow) await this.press(arrow);
  }
}
