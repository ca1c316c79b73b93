import { expect, test } from "./support/fixtures";
import { PHONE } from "./support/phone";

test("Enter twice keeps a typed name, and a good name clears the refusal of a bad one", async ({ open }) => {
  const tv = await open();
  await tv.choose("home.more", "more.name");
  await tv.shows("name");
  await tv.page.keyboard.type("?");
  await tv.page.keyboard.press("Enter");
  await expect(tv.find("notice")).toContainText("24");
  await tv.page.keyboard.type("Ada");
  await tv.page.keyboard.press("Enter");
  await expect(tv.find("name-field")).toHaveValue("");
  await tv.page.keyboard.press("Enter");
  await tv.settled();
  await expect(tv.find("name-field")).toBeFocused();
  await expect(tv.find("body")).toHaveText("You are ?Ada.");
  await expect(tv.find("notice")).toBeHidden();
});

test("Back asks before it drops a typed name", async ({ open }) => {
  const tv = await open();
  const press = async (...keys: string[]) => {
    for (const key of keys) await tv.page.keyboard.press(key);
  };
  await tv.choose("home.more", "more.name");
  await tv.shows("name");
  await press("A", "l", "Escape", "Escape");
  await expect(tv.find("screen-unsaved-name")).toContainText("Al");
  await press("Enter");
  await expect(tv.find("name-field")).toHaveValue("Al");
  await press("Escape", "ArrowDown", "Enter");
  await tv.shows("more");

  await tv.choose("more.name");
  await expect(tv.find("body")).toHaveText("You are Al.");
  await press("B", "Escape", "Escape", "ArrowDown", "ArrowDown", "Enter");
  await tv.shows("more");
  await tv.choose("more.name");
  await expect(tv.find("body")).toHaveText("You are Al.");
  await expect(tv.find("name-field")).toHaveValue("");
});

test("a phone's on-screen keyboard composes a name, and a tap saves it", async ({ open }, testInfo) => {
  const phone = await open("/", { device: PHONE });
  await phone.tap("row-home.more", "row-more.name", "name-field");
  // Chrome on Android leaves the layout alone, and shrinks the visual viewport: here to less than its width.
  await phone.page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 380 });
    visualViewport!.dispatchEvent(new Event("resize"));
  });
  // Every key of such a keyboard has code 229 and no name, and the word is composed until it is committed.
  const session = await phone.page.context().newCDPSession(phone.page);
  const key = { windowsVirtualKeyCode: 229, key: "Unidentified" };
  for (const text of ["Z", "Zo", "Zoo", "Zo", "Zoë"]) {
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...key });
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
  }
  await expect(phone.find("name-field")).toHaveValue("Zoë");
  await expect(phone.find("soft-back")).toHaveText("Return");
  await phone.page.screenshot({ path: testInfo.outputPath("typing.png") });

  await phone.tap("soft-back", "row-local.edit", "soft-save");
  await expect(phone.find("body")).toHaveText("You are Zoë.");
});
