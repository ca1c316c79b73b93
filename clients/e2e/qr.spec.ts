import jsQR from "jsqr";
import { expect, test } from "./support/fixtures";
import { openingGame, pairingLink } from "./support/phone";
import { invite } from "./support/play";
import type { Tv } from "./support/tv";

/** Decodes a picture of the code as it is drawn, and checks it against the link beside it. */
async function scan(tv: Tv): Promise<string> {
  const png = (await tv.find("qr").screenshot()).toString("base64");
  const { width, height, pixels } = await tv.page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d")!;
    canvas.drawImage(image, 0, 0);
    return { width, height, pixels: canvas.getImageData(0, 0, width, height).data.join() };
  }, png);
  const link = jsQR(Uint8ClampedArray.from(pixels.split(","), Number), width, height)?.data;
  expect(link).toBe(await tv.find("invitation-url").innerText());
  return link!;
}

test("at 720p the QR codes of an upload, an invitation and a pairing can be read", async ({ open, server }) => {
  const device = { viewport: { width: 1280, height: 720 } };
  const tv = await open("/", { device });
  await tv.choose("home.more", "more.trainer", "trainer.upload");
  expect(await scan(tv)).toContain(`${server.url}/import?code=`);
  for (let layers = 0; layers < 3; layers++) await tv.back();
  const code = await invite(tv);
  expect(await scan(tv)).toBe(`${server.url}/?join=${code}`);

  const player = await openingGame(open, server, device);
  const path = await pairingLink(player);
  expect(await scan(player)).toBe(server.url + path);
});
