// Finds what Chromium 68 lacks, by MDN's compatibility tables. It goes by names, as built code has no types.
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { type ecmaVersion, parse, type Token } from "acorn";

const OLDEST = 68;
const tables = createRequire(import.meta.url)("@mdn/browser-compat-data") as CompatData;

/** The interfaces whose methods the page may call. With all of them, nearly any word would be some method's name. */
const INTERFACES = /^(Document|Node|Element|HTML(Input)?Element|EventTarget|Navigator|Crypto|Animation|Blob|URL\w*)$/;

function isOld({ __compat }: Identifier): boolean {
  return [__compat?.support.chrome ?? []].flat().some((support) => {
    const since = parseFloat(String(support.version_added).replace("≤", ""));
    return since <= OLDEST && !support.flags && !support.prefix && !support.alternative_name;
  });
}

const featuresOf = (table: Identifier): [string, Identifier][] =>
  Object.entries(table).filter(([name]) => name !== "__compat") as [string, Identifier][];

/** The names that only new features have, and no old one among their rivals. */
function newNames(features: [string, Identifier][], rivals = features): Set<string> {
  const old = new Set(rivals.filter(([, feature]) => isOld(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !old.has(name)));
}

const builtins = featuresOf(tables.javascript.builtins!);
const apis = featuresOf(tables.api);
const owners = new Map([...apis, ...builtins]);
const newGlobals = newNames([...owners, ...featuresOf(tables.api.Window!)]);
const membersOf = (some: [string, Identifier][]) => some.flatMap(([, owner]) => featuresOf(owner));
const newMethods = new Set([
  ...newNames(membersOf(builtins.filter(([, owner]) => isOld(owner)))),
  ...newNames(membersOf(apis.filter(([name]) => INTERFACES.test(name))), membersOf([...owners])),
]);
const newProperties = newNames(featuresOf(tables.css.properties!));
const newSelectors = newNames(featuresOf(tables.css.selectors!));
const NEW_VALUES = /\b(min|max|clamp|color-mix|light-dark|(ok)?l(ab|ch)|conic-gradient|env)\(|\d([dsl]v[hw]|cq[hw])\b/g;

function isNewMember(ownerName: string, name: string): boolean {
  const owner = owners.get(ownerName) ?? owners.get(ownerName.replace(/^./, (first) => first.toUpperCase()));
  const member = owner?.[name] ?? owner?.[`${name}_static`];
  return member !== undefined && !isOld(member);
}

/** A script's tokens. Syntax after the given edition of the language throws. */
function tokensOf(script: string, edition: ecmaVersion): string[] {
  const tokens: string[] = [];
  parse(script, { ecmaVersion: edition, onToken: ({ start, end }: Token) => tokens.push(script.slice(start, end)) });
  return tokens;
}

/** The newer globals, static members and methods that a minified script names. */
export function newCalls(script: string, edition: ecmaVersion = 2019): string[] {
  const tokens = tokensOf(script, edition);
  const found = tokens.flatMap((name, at) => {
    const [owner = "", before = "", after = ""] = [tokens[at - 2], tokens[at - 1], tokens[at + 1]];
    if (!/^\w+$/.test(name)) return [];
    if (before !== "." || /^(window|self)$/.test(owner)) {
      const isKey = after === ":" && /^[{,]$/.test(before);
      return newGlobals.has(name) && !isKey ? name : [];
    }
    if (tokens[at - 3] !== "." && isNewMember(owner, name)) return `${owner}.${name}`;
    return after === "(" && newMethods.has(name) ? `.${name}()` : [];
  });
  return [...new Set(found)].sort();
}

/** The newer CSS among a script's keys and strings, which is where React Native's styles are. */
export function newStyles(script: string): string[] {
  const tokens = tokensOf(script, "latest");
  const found = tokens.flatMap((token, at): string[] => {
    const property = token.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return tokens[at + 1] === ":" && newProperties.has(property) ? [property] : (token.match(NEW_VALUES) ?? []);
  });
  return [...new Set(found)].sort();
}

/** The newer properties, selectors, values and at-rules in a minified style sheet. */
export function newCss(sheet: string): string[] {
  const named = (pattern: RegExp, names: Set<string>): string[] =>
    [...sheet.matchAll(pattern)].map(([, name = ""]) => name).filter((name) => names.has(name));
  const found = [
    ...named(/[{;]([\w-]+):/g, new Set([...newProperties, "gap", "row-gap", "column-gap"])),
    ...named(/:([\w-]+)(?=[^{};]*\{)/g, newSelectors),
    ...named(/@([\w-]+)/g, newNames(featuresOf(tables.css["at-rules"]!))),
    ...(sheet.match(NEW_VALUES) ?? []),
  ];
  return [...new Set(found)].sort();
}
