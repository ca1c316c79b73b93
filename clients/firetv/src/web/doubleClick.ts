import type { Shell } from "../shell/shell";

const WITHIN_MS = 500;
/** A finger lands less exactly than a mouse. */
const WITHIN_PX = 24;

/** Drops the second click or tap of a double click if the first has opened another screen, which nobody has yet seen. */
export function guardAgainstDoubleClicks(shell: Shell): void {
  let first: { click: MouseEvent; screen: string | number | undefined } | undefined;
  const guard = (click: MouseEvent): void => {
    const screen = shell.local?.name ?? shell.snapshot().view?.screen?.id;
    if (first && first.screen !== screen && isDouble(first.click, click)) click.stopPropagation();
    else first = { click, screen };
  };
  window.addEventListener("click", guard, true);
}

function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < WITHIN_MS && distance < WITHIN_PX;
}
