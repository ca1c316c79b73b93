import type { Page } from "@playwright/test";

/** Makes the page's animations keep the time of Playwright's clock, which the browser's own do not. */
export function animateByClock(page: Page): Promise<void> {
  return page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      const animation = animate.apply(this, args);
      const startedAt = Date.now();
      const step = () => {
        animation.currentTime = Date.now() - startedAt;
        if (animation.effect!.getComputedTiming().progress !== null) requestAnimationFrame(step);
      };
      animation.pause();
      step();
      return animation;
    };
  });
}
