import type { Client } from "@rollroom/client";

/** A name that has been typed and not yet saved. It outlives its field, which a question may cover. */
export class NameDraft {
  text = "";

  constructor(
    private readonly client: Client,
    private readonly changed: () => void,
  ) {}

  readonly set = (text: string): void => {
    this.text = text;
    this.changed();
  };

  /** Resolves with whether the server took it. If not, the text stays, and the server's notice or the banner says why. */
  async save(): Promise<boolean> {
    const name = this.text;
    if (name === "") return false;
    const answer = await this.client.request({ case: "configure", value: { name } }).catch(() => undefined);
    if (!answer || answer.refusal) return false;
    if (this.text === name) this.set("");
    return true;
  }
}
