import type { Page } from "@playwright/test";

/** Runs in the page. Waits until the layout is at rest, and describes each text that is cut, tiny or out of place. */
async function inspect(margin: number): Promise<string[]> {
  const root = document.querySelector('[data-testid^="screen-"]')!;
  const shown = () =>
    Array.from(root.querySelectorAll<HTMLElement>('[dir="auto"]')).filter((text) =>
      text.checkVisibility({ opacityProperty: true }),
    );
  const layout = () => JSON.stringify(shown().map((text) => text.getBoundingClientRect()));
  // The app measures after a frame, in a timer, and draws again in a task after that.
  const beat = async () => {
    await new Promise(requestAnimationFrame);
    for (let task = 0; task < 3; task++) await new Promise((done) => setTimeout(done));
  };
  await document.fonts.ready;
  for (let before = ""; before !== layout(); await beat()) before = layout();

  const overlap = (a: DOMRect, b: DOMRect) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const within = (a: DOMRect, b: DOMRect) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const ancestors = (element: Element): Element[] =>
    element === root ? [] : [element.parentElement!, ...ancestors(element.parentElement!)];
  const scrollerOf = (element: Element) => ancestors(element).find((a) => getComputedStyle(a).overflowY === "auto");
  const isPanel = (element: Element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)";
  const things = [
    ...shown(),
    ...Array.from(
      root.querySelectorAll(
        '[role="menuitem"], [role="dialog"], [data-testid="board"], [data-testid="qr"], [data-testid="die"], [data-testid^="player-"]',
      ),
    ),
  ].map((element) => ({ element, box: element.getBoundingClientRect(), scroller: scrollerOf(element) }));
  const dp = innerWidth / (innerWidth > innerHeight ? 960 : 432);

  return shown().flatMap((text) => {
    const box = text.getBoundingClientRect();
    const scroller = scrollerOf(text);
    const safe = new DOMRect(
      innerWidth * margin,
      innerHeight * margin,
      innerWidth * (1 - 2 * margin),
      scroller ? scroller.scrollHeight * dp + innerHeight : innerHeight * (1 - 2 * margin),
    );
    const size = parseFloat(getComputedStyle(text).fontSize);
    const isDrawing = text.closest('[data-testid="board"], [aria-hidden="true"]');
    const isShortened = text.closest('[data-testid="bracket"]'); // the rows beside it have the names in full
    const faults = {
      cut:
        !isShortened && (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + size / 2),
      "under 12 dp": !isDrawing && (size * box.height) / text.offsetHeight / dp < 11.9,
      "past the margin": !within(box, safe),
      "out of its panel": ancestors(text).some((a) => isPanel(a) && !within(box, a.getBoundingClientRect())),
      overlapping: things.some(
        (other) => !other.element.contains(text) && other.scroller === scroller && overlap(box, other.box),
      ),
    };
    return Object.entries(faults).flatMap(([fault, found]) => (found ? `${fault}: ${text.textContent}` : []));
  });
}

/** The texts that do not fit. None may come nearer to an edge than `margin`, a share of the window. */
export async function misfits(page: Page, margin: number): Promise<string[]> {
  // A column shrinks in steps, and may seem at rest between two. A fault counts once it stays.
  for (let before: string[] = []; ;) {
    const found = await page.evaluate(inspect, margin);
    if (found.length === 0 || found.join() === before.join()) return found;
    before = found;
  }
}
