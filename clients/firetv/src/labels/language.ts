import { de } from "./de";
import { en, type Labels } from "./en";
import { es } from "./es";
import { ja } from "./ja";
import { ru } from "./ru";

export const LABELS = { en, es, de, ru, ja };

/** A language that the client has words in. */
export type Language = keyof typeof LABELS;

/** For a BCP 47 tag such as "es-MX". Any language that the client lacks is English. */
export function languageOf(tag = ""): Language {
  const [primary] = tag.toLowerCase().split(/[-_]/);
  return (Object.keys(LABELS) as Language[]).find((language) => language === primary) ?? "en";
}

export const labelsFor = (tag: string): Labels => LABELS[languageOf(tag)];
