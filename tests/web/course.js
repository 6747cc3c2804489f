import assert from "node:assert/strict";

import { isFirefox } from "./browser.js";
import { callInPage, siteTest, tickscope } from "./support.js";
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
  const { x, y, width, height } = await visitor.control(/^Catch-up cap$/, "slider");
  await visitor.drag([{ x: x + 0.72 * width, y: y + height / 2 }]);
  for (let now = await cap(); now !== 62; now = await cap()) {
    if (visitor.viewport.hasTouch) {
      await visitor.press(now < 62 ? /a little more$/ : /a little less$/, { mayRepeat: true });
      continue;
    }
    // The field can be dragged too, by a hundredth of its value for each pixel.
    const field = await visitor.control(/^Catch-up cap value/);
    const moves = [0, 12, Math.min(20, (100 * (62 - now)) / now)];
    await visitor.drag(moves.map((by) => ({ x: field.x + 30 + by, y: field.y + 10 })));
  }
}

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  siteTest(`a core lesson is finished by pointer at ${name} size, and remembered`, {}, async ({ visit }) => {
    const visitor = await visit("", { viewport });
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
    await visitor.press(/^Play in: View of no limit/);
    assert.match(await visitor.share(), /#step=3&scenario=/, "the link has the play");
    await visitor.press(/^Next$/);
    await visitor.find(/4 of 4/);
    await setCapTo62(visitor);
    await visitor.find(/^Done\./);

    await visitor.page.evaluate(() => history.go(-5));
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
  assert.ok(lessons.length >= 26);
  for (const lesson of lessons) {
    const own = await page.evaluate(callInPage, "summary", `#lesson=${lesson}`);
    assert.match(own, /"checksum"/);
    assert.equal(own, tickscope("run", lesson, "--json", "--checksum"), lesson);
  }
});

siteTest("a phone's very first swipe scrolls", { skip: isFirefox && "it cannot imitate a phone" }, async ({ visit }) => {
  const visitor = await visit("", { viewport: PHONE });
  const before = await visitor.control(/^Start the course$/);
  await visitor.drag([0, 20, 40].map((up) => ({ x: 50, y: before.y + 70 - up })));
  assert.ok((await visitor.control(/^Start the course$/)).y < before.y - 10);
});

siteTest("a screen reader can open a section of the phone's menu", {}, async ({ visit }) => {
  const visitor = await visit("#lesson=stall", { viewport: PHONE });
  const choose = async (words) => {
    await visitor.control(new RegExp(`^${words}$`));
    const find = (all, words) => all.findLast((own) => own.textContent === words).click();
    await visitor.page.$$eval("#outline [role=button]", find, words);
  };
  const openSections = () => visitor.page.$$eval("[aria-expanded=true]", (all) => all.map((own) => own.textContent));
  await choose("Menu");
  await visitor.control(/^File$/);
  assert.ok(!(await openSections()).includes("File"));
  await choose("File");
  await visitor.control(/^Save scenario/);
  assert.ok((await openSections()).includes("File"));
});
