import { expect, test } from "./support/fixtures";
import { invite, playAloneUntil } from "./support/play";

test("a typed name reaches the opponent as plain text, and a bad one is kept to mend", async ({ open }) => {
  const tv = await open();
  const field = tv.find("name-field");
  await tv.choose("home.more", "more.name");
  await expect(field).toBeVisible();
  await tv.page.keyboard.type("<?>");
  await tv.page.keyboard.press("Enter");
  await expect(tv.find("notice")).toContainText("24");
  await expect(field).toHaveValue("<?>");

  await tv.page.keyboard.type("1");
  for (const key of ["Backspace", "ArrowLeft", "Backspace", "b", "End"]) await tv.page.keyboard.press(key);
  await tv.page.keyboard.insertText("Зоя 棋士");
  await tv.page.keyboard.press("Enter");
  await expect(tv.find("body")).toHaveText("You are <b>Зоя 棋士.");

  await tv.page.keyboard.press("Escape");
  await tv.back();
  await tv.shows("more");
  await tv.back();
  const guest = await open(`/?join=${await invite(tv)}`);
  await expect(guest.find("player-white")).toContainText("<b>Зоя 棋士");
});

/** The second has a real roll, and any turn passes it. */
const LESSONS = ["e2e4 d2d4 g1f3", "any", "e2e4 f1c4 d1h5", "b1c3 c3d5", "e1g1", "b7b8 promote.rook b8b7", "e2d3 e1e8"];

test("the tutorial can be played through, and leads to the bots", async ({ open }) => {
  const tv = await open();
  await tv.choose("home.explore", "more.tutorial", "tutorial.move");
  for (const [index, lesson] of LESSONS.entries()) {
    await expect(tv.find("title")).toContainText(`${index + 1}/${LESSONS.length}`);
    for (const step of lesson.split(" ")) {
      if (step === "any") await playAloneUntil(tv, () => tv.screen.prompt?.id === "prompt.lesson_next");
      else if (step.startsWith("promote.")) await tv.choose(step);
      else await tv.play(step);
    }
    await expect(tv.find("prompt")).toContainText(/next lesson|play a bot/);
    await tv.ok();
  }
  await expect(tv.find("row-bot.easy")).toBeVisible();
});
