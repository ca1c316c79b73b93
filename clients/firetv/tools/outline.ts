/** A line through points, as x, y, x, y and so on. A closed one ends where it starts. */
export type Line = number[];

type Point = [x: number, y: number];

const CURVE_STEPS = 10;
const ARC_STEP = Math.PI / 12;
const NUMBER = /-?(?:\d+\.?\d*|\.\d+)/g;
const ARGUMENTS: Partial<Record<string, number>> = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, a: 7, z: 0 };

const numbersIn = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);
const steps = (count: number): number[] => Array.from({ length: count }, (_, step) => (step + 1) / count);

function bezier(controls: Point[], t: number): Point {
  const [first = [0, 0], ...rest] = controls;
  if (rest.length === 0) return first;
  const between = rest.map(([x, y], index): Point => {
    const [fromX, fromY] = controls[index] ?? first;
    return [fromX + (x - fromX) * t, fromY + (y - fromY) * t];
  });
  return bezier(between, t);
}

function arc([x1, y1]: Point, [x2, y2]: Point, [across = 1, down = 1, tilt, large, sweep]: number[]): Point[] {
  if (tilt) throw new Error("A tilted arc cannot be exported.");
  const stretch = Math.max(1, Math.hypot((x1 - x2) / 2 / across, (y1 - y2) / 2 / down));
  const [rx, ry] = [across * stretch, down * stretch];
  // Scaled by the radii, the ellipse is a unit circle, and (u, v) is half of the chord.
  const [u, v] = [(x1 - x2) / 2 / rx, (y1 - y2) / 2 / ry];
  const offset = (large === sweep ? -1 : 1) * Math.sqrt(Math.max(0, 1 / (u * u + v * v) - 1));
  const [cu, cv] = [offset * v, -offset * u];
  const start = Math.atan2(v - cv, u - cu);
  let turn = Math.atan2(-v - cv, -u - cu) - start;
  if (sweep ? turn < 0 : turn > 0) turn += sweep ? 2 * Math.PI : -2 * Math.PI;
  return steps(Math.ceil(Math.abs(turn) / ARC_STEP - 1e-6)).map((t) => [
    (x1 + x2) / 2 + rx * (cu + Math.cos(start + turn * t)),
    (y1 + y2) / 2 + ry * (cv + Math.sin(start + turn * t)),
  ]);
}

/** Splits a path into commands that each have one set of arguments. */
function* commandsOf(path: string): Generator<[command: string, values: number[]]> {
  for (const [, letter = "", rest = ""] of path.matchAll(/([a-z])([^a-z]*)/gi)) {
    const count = ARGUMENTS[letter.toLowerCase()];
    if (count === undefined) throw new Error(`The path command ${letter} cannot be exported.`);
    const values = numbersIn(rest);
    yield [letter, values.splice(0, count)];
    while (count > 0 && values.length > 0) yield [letter.replace("m", "l").replace("M", "L"), values.splice(0, count)];
  }
}

function trace(path: string): Point[][] {
  const lines: Point[][] = [];
  let at: Point = [0, 0];
  let lastControl: Point | undefined;
  for (const [command, values] of commandsOf(path)) {
    const kind = command.toLowerCase();
    const [left, top] = command === kind ? at : [0, 0];
    const point = (index: number): Point => [left + (values[index] ?? 0), top + (values[index + 1] ?? 0)];
    const curve = (...controls: Point[]): Point[] => steps(CURVE_STEPS).map((t) => bezier([at, ...controls], t));
    if (kind === "m") lines.push([]);
    const line = lines.at(-1) ?? [];
    const mirrored: Point = lastControl ? [2 * at[0] - lastControl[0], 2 * at[1] - lastControl[1]] : at;
    if (kind === "h") line.push([point(0)[0], at[1]]);
    else if (kind === "v") line.push([at[0], top + (values[0] ?? 0)]);
    else if (kind === "c") line.push(...curve(point(0), point(2), point(4)));
    else if (kind === "s") line.push(...curve(mirrored, point(0), point(2)));
    else if (kind === "q") line.push(...curve(point(0), point(2)));
    else if (kind === "a") line.push(...arc(at, point(5), values));
    else line.push(kind === "z" ? (line[0] ?? at) : point(0));
    lastControl = kind === "c" || kind === "s" ? point(values.length - 4) : undefined;
    at = line.at(-1) ?? at;
  }
  return lines;
}

/** An SVG path as straight lines. The transform may translate and then scale. It throws on what it cannot follow. */
export function outline(path: string, transform = ""): Line[] {
  const [whole, moved = "", scaled = ""] = /^(?:translate\((.*?)\))? ?(?:scale\((.*?)\))?$/.exec(transform) ?? [];
  if (whole === undefined) throw new Error(`The transform ${transform} cannot be exported.`);
  const [right = 0, down = 0] = numbersIn(moved);
  const [scaleX = 1, scaleY = scaleX] = numbersIn(scaled);
  const rounded = (value: number): number => Math.round(value * 10) / 10;
  return trace(path).map((line) => line.flatMap(([x, y]) => [right + x * scaleX, down + y * scaleY].map(rounded)));
}
