import assert from "node:assert/strict";

import { linkTo, siteTest } from "./support.js";
import { DESKTOP, PHONE } from "./visitor.js";

/** The stall makes a frame of 617 ms, in which 12 ticks of 50 ms come due. */
const STALL = linkTo(`
duration = "2s"
lane = { tick_hz = 20, max_ticks = 8 }
hitch = { at = "1s", length = "600ms" }
`);

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  siteTest(`the cap is dragged and a stall is deleted at ${name} size`, {}, async ({ visit }) => {
    const visitor = await visit(STALL, { viewport });
    await visitor.control(/^Play$/);
    await visitor.find(/cost the game 200 ms/);
    const { x, y, width, height } = await visitor.control(/^Catch-up cap line/);
    await visitor.drag([0, 30, 90, 160].map((down) => ({ x: x + width / 2, y: y + height / 2 + down })));
    await visitor.find(/cost the game 550 ms/);
    await visitor.menu(/^A stall of 600 ms at 1 s/, /^Delete$/);
    await visitor.find(/^Dropped: none$/);
  });
}

siteTest("T starts presenter mode, and Space then pauses the run", {}, async ({ visit }) => {
  const visitor = await visit();
  await visitor.page.keyboard.press("t");
  await visitor.control(/^Leave$/);
  await visitor.page.keyboard.press("Space");
  await visitor.control(/^Play$/);
  assert.equal(await visitor.peek(/^Stall length/), undefined);
});
