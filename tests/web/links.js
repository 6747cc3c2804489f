import assert from "node:assert/strict";

import { callInPage, linkTo, server, siteTest, tickscope } from "./support.js";
import { until } from "./visitor.js";

const UNEVEN = `
duration = "1s"
seed = 7
machine = { render_cost = "5ms..30ms" }
lane = { name = "日本語", tick_hz = 50, max_ticks = 3 }
hitch = { at = "300ms", length = "200ms" }
`;

siteTest("a link opens a step, and so does a change of address", {}, async ({ visit }) => {
  const visitor = await visit("#lesson=stall&step=2");
  await visitor.find(/When the game stalls · 2 of 4/);
  await visitor.page.evaluate(() => (location.hash = "lesson=alpha&step=3"));
  await visitor.find(/Drawing between ticks · 3 of 6/);
  await visitor.press(/^First screen$/);
  await until(() => visitor.hash(), async () => (await visitor.hash()) === "");
});

siteTest("a shared link gives the same run, in a browser and on a desktop", {}, async ({ visit }) => {
  const framesAtTheEnd = async (visitor) => {
    await visitor.control(/^Play$/);
    return visitor.exportedFrames();
  };
  const sharer = await visit(linkTo(UNEVEN));
  const unchanged = await framesAtTheEnd(sharer);
  await sharer.press(/^Catch-up cap on$/);
  await sharer.press(/^Restart$/);
  await sharer.find(/^Dropped: (none|0|nothing)/);
  const changed = await framesAtTheEnd(sharer);
  assert.notDeepEqual(changed, unchanged);
  const link = await sharer.share();
  assert.ok(link.startsWith(`${server.site}#scenario=1.`), link);

  const receiver = await visit(link.slice(server.site.length));
  assert.deepEqual(await framesAtTheEnd(receiver), changed);
  const onDesktop = tickscope("run", link, "--json", "--checksum");
  assert.equal(await receiver.page.evaluate(callInPage, "summary", link), onDesktop);
  assert.equal(JSON.parse(onDesktop).lanes[0].frames, changed.length);
});

siteTest("a live link waits to be told to run", {}, async ({ visit }) => {
  const visitor = await visit(linkTo(`machine = { mode = "live" }\nhitch = { at = "0s", length = "2s" }`));
  await visitor.find(/^This link runs live$/);
  await visitor.frames(40);
  await visitor.control(/^Play$/);
  assert.deepEqual(await visitor.exportedFrames(), []);
});

siteTest("a link that is cut short says so, over the first screen", {}, async ({ visit }) => {
  const visitor = await visit(linkTo(UNEVEN).slice(0, -20));
  await visitor.find(/This link has been cut short/);
  await visitor.control(/^Start the course$/);
});
