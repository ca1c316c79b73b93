import { fromJsonString } from "@bufbuild/protobuf";
import { type View, ViewSchema } from "@rollroom/client";
import { run } from "./run";

/** Every screen as the server draws it with the longest names. */
export async function gallery(): Promise<[string, View][]> {
  const lines = (await run("go", ["run", "./server/internal/tools/gallery"])).trim().split("\n");
  return lines.map((line, index) => {
    const view = fromJsonString(ViewSchema, line);
    return [`${index} ${view.screen!.name}`, view];
  });
}
