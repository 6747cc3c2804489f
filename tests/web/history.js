import assert from "node:assert/strict";

import { linkTo, siteTest } from "./support.js";
import { until } from "./visitor.js";

const FIRST_SCREEN = { hash: "", words: /^See how a game turns/ };
const COURSE = { hash: "#page=course", words: /^Game loops, by hand$/ };
const RECAP = { hash: "#page=recap", words: /^Recap: one frame of the whole loop$/ };
const stallStep = (step) => ({ hash: `#lesson=stall&step=${step}`, words: new RegExp(`game stalls · ${step} of 4`) });

const HOMEWORK = `version = 1
title = "Lose nothing"
editable = ["max_ticks"]
expect = { lost_ms = 0 }
`;

async function shows(visitor, { hash, words }) {
  await visitor.find(words);
  await until(() => visitor.hash(), async () => (await visitor.hash()) === hash);
}

async function goes(visitor, way, screen) {
  await visitor.page.evaluate((way) => history[way](), way);
  await shows(visitor, screen);
}

async function reloads(visitor, screen) {
  await visitor.page.reload();
  await visitor.waitForApp();
  await shows(visitor, screen);
}

/** Back and Forward pass through these screens, which were visited in that order. */
async function retraces(visitor, screens, { isReloaded }) {
  for (const screen of screens.slice(0, -1).reverse()) {
    await goes(visitor, "back", screen);
    if (isReloaded) await reloads(visitor, screen);
  }
  for (const screen of screens.slice(1)) await goes(visitor, "forward", screen);
}

for (const isReloaded of [false, true]) {
  const name = `Back and Forward pass through every screen${isReloaded ? ", and a reload stays on each" : ""}`;
  siteTest(name, {}, async ({ visit }) => {
    const visitor = await visit();
    const shared = { hash: linkTo(`title = "From a friend"`), words: /^From a friend$/ };
    const visited = [FIRST_SCREEN];
    const arrives = async (screen) => visited.push(screen) && shows(visitor, screen);
    await visitor.press(/^Course$/);
    await arrives(COURSE);
    await visitor.press(/^Recap: every idea/);
    await arrives(RECAP);
    await visitor.press(/^More lessons$/);
    await arrives(COURSE);
    await visitor.press(/When the game stalls/);
    await arrives(stallStep(1));
    await visitor.press(/^Next$/);
    await arrives(stallStep(2));
    await visitor.press(/^All controls$/);
    await arrives({ ...stallStep(2), words: /^Back to the lesson, step 2$/ });
    await visitor.press(/^Course$/);
    await arrives({ ...COURSE, hash: "#page=course&lesson=stall&step=2" });
    await visitor.drop("homework.toml", HOMEWORK);
    await arrives({ hash: "", words: /^Lose nothing$/ });
    await visitor.page.evaluate((hash) => (location.hash = hash), shared.hash);
    await arrives(shared);
    await retraces(visitor, visited, { isReloaded });
    assert.deepEqual(visitor.dialogs, []);
  });
}

siteTest("the first screen is running again when Back comes to it through the course", {}, async ({ visit }) => {
  const visitor = await visit();
  await visitor.press(/^Course$/);
  await visitor.press(/When the game stalls/);
  await shows(visitor, stallStep(1));
  await goes(visitor, "back", COURSE);
  await goes(visitor, "back", FIRST_SCREEN);
  await visitor.control(/^Pause$/);
});

siteTest("Back asks about a changed file, and the history stays whole whatever the answer", {}, async ({ visit }) => {
  const visitor = await visit("#page=course");
  await visitor.drop("homework.toml", HOMEWORK);
  await visitor.press(/^Catch-up cap on$/);
  for (const answer of [/^Cancel$/, /^Discard$/]) {
    await visitor.page.evaluate(() => history.back());
    await visitor.press(answer);
  }
  await shows(visitor, COURSE);
  await goes(visitor, "forward", { hash: "", words: /^Lose nothing$/ });
});
