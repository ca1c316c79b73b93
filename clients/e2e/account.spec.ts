import { createHmac } from "node:crypto";
import { expect, test } from "./support/fixtures";

const SECRET = "a secret of thirty-two bytes, or more";

function credential(name: string, seconds: number): string {
  const parts = [{ alg: "HS256" }, { sub: name, name, exp: Math.floor(Date.now() / 1000) + seconds }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}

test("a fragment signs a tab in and leaves the address, and an expired one says so", async ({ open, server }) => {
  await server.kill();
  await server.start("--auth-secret", SECRET);
  const tv = await open(`/#credential=${credential("Annika", 600)}`);
  const page = tv.page.locator("#root");
  await expect(page).toContainText("Playing as Annika");
  expect(tv.page.url()).toBe(`${server.url}/`);
  await tv.page.reload();
  await expect(page).toContainText("Playing as Annika");

  await tv.page.evaluate((given) => (location.hash = `credential=${given}`), credential("Annika", -60));
  await expect(tv.find("title")).toHaveText("Sign in again");
  expect(tv.page.url()).toBe(`${server.url}/`);
  await tv.chooseLocal("local.sign_out");
  await tv.shows("home");
  await expect(page).not.toContainText("Annika");
});
