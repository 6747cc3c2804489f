import assert from "node:assert/strict";

import { linkTo, siteTest } from "./support.js";
import { until } from "./visitor.js";

/** With no cap, the hitch loses nothing. */
const HOMEWORK = linkTo(`
title = "Lose nothing"
duration = "1s"
editable = ["max_ticks"]
lane = { tick_hz = 60, max_ticks = 2 }
hitch = { at = "300ms", length = "200ms" }
expect = { lost_ms = 0 }
`);

async function solveHomework(visit) {
  const visitor = await visit(HOMEWORK);
  await visitor.find(/^Not yet/);
  await visitor.press(/^Catch-up cap on$/);
  await visitor.find(/^Passed/);
  return visitor;
}

siteTest("Back returns to homework with its answer, which a reload asks about meanwhile", {}, async ({ visit }) => {
  const visitor = await solveHomework(visit);
  await visitor.page.evaluate(() => (location.hash = "lesson=stall"));
  await visitor.find(/When the game stalls · 1 of 4/);
  await visitor.page.evaluate(() => location.reload());
  await until(() => "a question", () => visitor.dialogs.includes("beforeunload"));

  await visitor.page.evaluate(() => history.back());
  await visitor.find(/^Passed/);
  assert.equal(await visitor.hash(), HOMEWORK);
  await visitor.page.evaluate(() => history.forward());
  await visitor.find(/When the game stalls · 1 of 4/);
});

siteTest("a downloaded answer and its link outlast a reload", {}, async ({ visit }) => {
  const visitor = await solveHomework(visit);
  const { name, bytes } = await visitor.download(() => visitor.press(/^Download my answer/));
  assert.equal(name, "lose-nothing-answer.toml");
  assert.match(bytes.toString(), /max_ticks = "none"/);
  await visitor.frames(3);
  await visitor.page.reload();
  await visitor.waitForApp();
  await visitor.find(/^Passed/);
  assert.equal(await visitor.hash(), HOMEWORK);
  assert.deepEqual(visitor.dialogs, []);
});

siteTest("a lane that was added to the first screen is there after a reload", {}, async ({ visit }) => {
  const visitor = await visit();
  const lanes = async () => (await visitor.outline()).filter((own) => /^View of /.test(own.words)).length;
  await visitor.press(/^More controls$/);
  await visitor.press(/^Compare with a second loop$/);
  await until(lanes, async () => (await lanes()) === 2);
  await visitor.page.reload();
  await visitor.waitForApp();
  await visitor.find(/^These are the lanes that you set up last time/);
  assert.equal(await lanes(), 2);
  assert.deepEqual(visitor.dialogs, []);
});

siteTest("a reload asks once another tab has put its own first screen in the place of this one's", {}, async ({ visit }) => {
  const first = await visit();
  await first.press(/^More controls$/);
  await first.press(/^Compare with a second loop$/);
  await first.frames(3);
  const second = await visit();
  await second.menu(/^Edit$/, /^Reset the first screen$/);
  await second.frames(3);

  await first.page.bringToFront();
  await first.find(/^The first screen was changed outside this window/);
  await first.page.evaluate(() => location.reload());
  await until(() => "a question", () => first.dialogs.includes("beforeunload"));
});
