// Before 84, Chromium reads `gap` but ignores it in a flex box. There, margins on the children stand in for it.

/** The margin that carries each gap. It is set by its logical name, so that the one which React sets stays as it is. */
const AXES = [
  { direction: "row", gap: "columnGap", margin: "margin-right", logical: "-webkit-margin-end" },
  { direction: "column", gap: "rowGap", margin: "margin-bottom", logical: "-webkit-margin-after" },
] as const;

type Axis = (typeof AXES)[number];

/** Keeps the gaps of the page's flex boxes, each time before it is painted. A newer browser is left alone. */
export function mendFlexGaps(): void {
  if (hasFlexGap()) return;
  const observer = new MutationObserver((records) => {
    respace(touchedBy(records));
    // Our own changes need no answer.
    observer.takeRecords();
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "style"] });
}

function hasFlexGap(): boolean {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "position: absolute; display: flex; flex-direction: column; row-gap: 1px";
  box.append(document.createElement("div"), document.createElement("div"));
  const height = box.scrollHeight;
  box.remove();
  // A frame that is not displayed measures nothing. `inset` came three versions after gaps.
  return height === 1 || CSS.supports("inset", "0");
}

/** The elements whose margins may have to change. */
function touchedBy(records: MutationRecord[]): (HTMLElement | SVGElement)[] {
  const touched = new Set<Node>();
  const add = (node: Node): void => void touched.add(node);
  for (const { target, addedNodes } of records) {
    add(target);
    target.childNodes.forEach(add);
    for (const node of Array.from(addedNodes)) if (node instanceof HTMLElement) node.querySelectorAll("*").forEach(add);
  }
  return Array.from(touched).filter(
    (node): node is HTMLElement | SVGElement =>
      node.isConnected && (node instanceof HTMLElement || node instanceof SVGSVGElement),
  );
}

/** All reading comes between the two rounds of writing, so that styles are computed once. */
function respace(elements: (HTMLElement | SVGElement)[]): void {
  for (const { style } of elements) for (const { logical } of AXES) style.removeProperty(logical);
  const margins = elements.flatMap((element) =>
    AXES.map((axis) => {
      const extra = gapAfter(element, axis) - overhang(element, axis);
      return { element, axis, px: extra === 0 ? NaN : extra + ownMargin(element, axis) };
    }),
  );
  for (const { element, axis, px } of margins) {
    if (!Number.isNaN(px)) element.style.setProperty(axis.logical, `${px}px`, "important");
  }
}

/** NaN for `auto`, which is left to take up the room. */
function ownMargin(element: Element, axis: Axis): number {
  return parseFloat(String(element.computedStyleMap().get(axis.margin)));
}

function gapAfter(element: Element, axis: Axis): number {
  if (!element.parentElement) return 0;
  const box = getComputedStyle(element.parentElement);
  const gap = gapOf(box, axis);
  if (gap === 0 || !isInFlow(element)) return 0;
  if (box.flexWrap !== "nowrap") return gap;
  if (!box.flexDirection.startsWith(axis.direction)) return 0;
  const next = box.flexDirection.endsWith("reverse") ? "previousElementSibling" : "nextElementSibling";
  for (let other = element[next]; other; other = other[next]) if (isInFlow(other)) return gap;
  return 0;
}

/** In a box that wraps, any child may end a line, so all have margins, and the box takes the outermost back. */
function overhang(element: Element, axis: Axis): number {
  const box = getComputedStyle(element);
  return box.flexWrap !== "nowrap" && element.firstElementChild ? gapOf(box, axis) : 0;
}

function gapOf(box: CSSStyleDeclaration, axis: Axis): number {
  return (box.display.endsWith("flex") && parseFloat(box[axis.gap])) || 0;
}

function isInFlow(element: Element): boolean {
  const { position, display } = getComputedStyle(element);
  return position !== "absolute" && position !== "fixed" && display !== "none";
}
