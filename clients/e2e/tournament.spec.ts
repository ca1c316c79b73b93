import { expect, test } from "./support/fixtures";
import { invitationCode, resign } from "./support/play";

test("a knockout is hosted on one TV, entered by its link, and ends on a podium", async ({ open }) => {
  const host = await open();
  await host.choose("home.explore", "home.tournaments", "tournaments.host", "host.format", "host.create");
  const link = `/?join=${await invitationCode(host)}`;
  const [winner, loser] = [await open(link), await open(link)];
  await expect(host.find("screen-tournament")).toContainText("2 players");
  await host.choose("tournament.start");
  await expect(host.find("bracket")).toBeVisible();

  await winner.shows("board");
  await loser.shows("board");
  await resign(loser);
  for (const tv of [host, winner, loser]) await expect(tv.find("podium")).toBeVisible();
  await expect(winner.find("screen-tournament")).toContainText("Your place: 1 of 2");
});
