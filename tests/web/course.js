import assert from "node:assert/strict";

import { siteTest, summaryInPage, tickscope } from "./support.js";
import { DESKTOP, PHONE, until } from "./visitor.js";

async function answer(visitor, choice) {
  await visitor.reveal(choice);
  await visitor.press(choice);
  await visitor.press(/^Skip ahead$/);
  await visitor.find(/^Right\./);
}

/** The task of lesson `stall`: 31 frames of 1/60 s are 62 ticks at 120 Hz. */
async function setCapTo62(visitor) {
  const cap = async () => Number((await visitor.find(/^Catch-up cap value/)).words.split(": ")[1]);
  await visitor.reveal(/^Catch-up cap$/);
  const { x, y, width, height } = await visitor.control(/^Catch-up cap$/, "slider");
  const slideTo = (share) => visitor.drag([{ x: x + share * width, y: y + height / 2 }]);
  if (visitor.viewport.hasTouch) {
    await slideTo(0.8);
    await visitor.reveal(/a little more$/);
    for (let now = await cap(); now !== 62; now = await cap()) {
      await visitor.press(now < 62 ? /a little more$/ : /a little less$/);
    }
    return;
  }
  // The field beside the slider can be dragged too, and more finely.
  await slideTo(0.8);
  for (let now = await cap(); now !== 62; now = await cap()) {
    const field = await visitor.control(/^Catch-up cap value/);
    const from = { x: field.x + field.width / 2, y: field.y + field.height / 2 };
    const moved = (62 - now) / (now / 100);
    await visitor.drag([from, { ...from, y: from.y }, { x: from.x + 12, y: from.y }, { x: from.x + moved + Math.sign(moved), y: from.y }]);
  }
}

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  siteTest(`a core lesson is finished by pointer at ${name} size, and remembered`, {}, async ({ visit }) => {
    const visitor = await visit("", viewport);
    const reaches = (hash) => until(() => visitor.hash(), async () => (await visitor.hash()) === hash);
    await visitor.press(/^Course$/);
    await visitor.reveal(/When the game stalls/);
    await visitor.press(/When the game stalls/);
    await reaches("#lesson=stall&step=1");
    await answer(visitor, /^B: Far ahead/);
    await visitor.press(/^Next$/);
    await reaches("#lesson=stall&step=2");
    await answer(visitor, /^A: They are thrown away/);
    await visitor.press(/^Next$/);
    await visitor.find(/3 of 4/);
    await visitor.press(/^Play in: no limit/);
    assert.match(await visitor.share(), /#step=3&scenario=/, "the link has the play");
    await visitor.press(/^Next$/);
    await visitor.find(/4 of 4/);
    await setCapTo62(visitor);
    await visitor.find(/^Done\./);

    await visitor.page.goBack();
    await visitor.control(/^Continue the course$/);
    await visitor.page.reload();
    await visitor.waitForApp();
    await visitor.press(/^Course$/);
    await visitor.find(/When the game stalls.* done$/);
  });
}

siteTest("every lesson's summary and checksum are the desktop's", {}, async ({ visit }) => {
  const { page } = await visit("#lesson=stall");
  const lessons = tickscope("lessons").trim().split("\n").map((line) => line.split(" ")[0]);
  assert.ok(lessons.length >= 22);
  for (const lesson of lessons) {
    const own = await page.evaluate(summaryInPage, `#lesson=${lesson}`);
    assert.match(own, /"checksum"/);
    assert.equal(own, tickscope("run", lesson, "--json", "--checksum"), lesson);
  }
});
