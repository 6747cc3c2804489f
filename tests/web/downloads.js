import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PNG } from "pngjs";

import { isFirefox } from "./browser.js";
import { BODIES_AT_LEAST, fileWith, greenPixels, linkTo, siteTest, tickscope } from "./support.js";

const SCENARIO = linkTo(`
duration = "1s"
scene = { bodies = 5 }
lane = { tick_hz = 20, max_ticks = 2 }
hitch = { at = "300ms", length = "200ms" }
`);

/** What the desktop's command writes to the file that follows its last flag. */
function written(...words) {
  const path = fileWith("written", "");
  tickscope(...words, path);
  return readFileSync(path, "utf8");
}

async function atTheEnd(visit) {
  const visitor = await visit(SCENARIO);
  await visitor.control(/^Play$/);
  return visitor;
}

siteTest("the frames, the summary and the trace are downloaded as the desktop writes them", {}, async ({ visit }) => {
  const visitor = await atTheEnd(visit);
  for (const [entry, name, wanted] of [
    [/^Export frames/, "frames.csv", written("run", SCENARIO, "--csv")],
    [/^Export trace/, "trace.json", written("run", SCENARIO, "--perfetto")],
  ]) {
    const download = await visitor.download(() => visitor.menu(/^File/, entry));
    assert.deepEqual([download.name, download.bytes.toString()], [name, wanted]);
  }

  // The window also has the balls, which `run` leaves out. Interpolation never draws one in a wall.
  const wanted = JSON.parse(tickscope("run", SCENARIO, "--json"));
  wanted.lanes[0].overshoot_m = 0;
  const { name, bytes } = await visitor.download(() => visitor.menu(/^File/, /^Export summary/));
  assert.deepEqual([name, JSON.parse(bytes.toString())], ["summary.json", wanted]);
});

siteTest("a still is of the whole screen, and a second one has no message in it", {}, async ({ visit }) => {
  const visitor = await atTheEnd(visit);
  const still = () => visitor.download(() => visitor.menu(/^File/, /^Save a still/));
  const first = await still();
  const { width, height } = PNG.sync.read(first.bytes);
  assert.deepEqual([first.name, width, height], ["tickscope.png", 1280, 720]);
  assert.ok(greenPixels(first.bytes) > BODIES_AT_LEAST);
  await visitor.find(/^Downloaded tickscope\.png\.$/);
  assert.ok((await still()).bytes.equals(first.bytes));
});

siteTest("a sweep is downloaded as the desktop writes it", {}, async ({ visit }) => {
  const visitor = await atTheEnd(visit);
  await visitor.menu(/^View$/, /^Sweep$/);
  await visitor.press(/^Run sweep$/);
  const { name, bytes } = await visitor.download(() => visitor.press(/^Export as CSV$/));
  const axes = ["--vary", "tick_hz=30,50,60,120,240", "--vary", "max_ticks=1,2,3,4,6,8,12,16,24,32"];
  assert.deepEqual([name, bytes.toString()], ["sweep.csv", tickscope("sweep", SCENARIO, ...axes, "--csv", "-")]);
});

siteTest(
  "Share puts a link on the clipboard, and pasting one opens it",
  { skip: isFirefox && "its clipboard cannot be granted" },
  async ({ visit, context }) => {
    const sharer = await visit(linkTo(`title = "Pasted"`));
    await context.overridePermissions(new URL(sharer.page.url()).origin, ["clipboard-read", "clipboard-sanitized-write"]);
    const link = await sharer.share();
    assert.equal(await sharer.page.evaluate(() => navigator.clipboard.readText()), link);

    const receiver = await visit();
    await receiver.page.keyboard.down("Control");
    await receiver.page.keyboard.press("v");
    await receiver.page.keyboard.up("Control");
    await receiver.find(/^Pasted$/);
  },
);
