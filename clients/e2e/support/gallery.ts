import { fromJsonString } from "@bufbuild/protobuf";
import { type Screen, type View, ViewSchema } from "@rollroom/client";
import { run } from "./run";

export type NamedView = [name: string, view: View];

/** Every screen as the server draws it with the longest names. */
export async function gallery(language = "en"): Promise<NamedView[]> {
  const lines = (await run("go", ["run", "./server/internal/tools/gallery", "-language", language])).trim().split("\n");
  return lines.map((line, index) => {
    const view = fromJsonString(ViewSchema, line);
    return [`${index} ${view.screen!.name}`, view];
  });
}

function textsOf({ title, notice, prompt, body, rows }: Screen) {
  const inRows = rows.flatMap(({ label, value, detail }) => [label, value, detail]);
  return [title, notice, prompt, ...body, ...inRows].filter((text) => text !== undefined);
}

/** Takes the views from the wordiest down, and keeps each that has a feature which none before it had. */
function covering(views: NamedView[], featuresOf: (screen: Screen) => string[]): NamedView[] {
  const length = ([, { screen }]: NamedView) => textsOf(screen!).reduce((sum, { text }) => sum + text.length, 0);
  const seen = new Set<string>();
  return views
    .toSorted((a, b) => length(b) - length(a))
    .filter(([, { screen, table }]) => {
      const known = seen.size;
      for (const feature of featuresOf(screen!)) seen.add(table ? `${feature} by a board` : feature);
      return seen.size > known;
    });
}

/** Shows each wording in the fullest view that has it. */
export const eachWording = (views: NamedView[]) => covering(views, (screen) => textsOf(screen).map(({ id }) => id));

/** The fullest view of each screen. */
export const eachScreen = (views: NamedView[]) => covering(views, ({ name }) => [name]);
