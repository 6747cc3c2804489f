import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { WITH_WEBGPU, isFirefox } from "./browser.js";
import { BODIES_AT_LEAST, greenPixels, linkTo, siteTest } from "./support.js";
import { until } from "./visitor.js";

const CALM = linkTo(`
machine = { mode = "live" }
scene = { bodies = 5 }
lane = { tick_hz = 20, max_ticks = 8 }
`);
/** Far longer than any real frame, even on a busy machine. */
const AWAY_MS = 5_000;

async function runCalmly(visit, prepare) {
  const visitor = await visit(CALM, { prepare });
  await visitor.press(/^Run it live$/);
  await visitor.find(/ticks\/s/);
  return visitor;
}

/** The same run has gone on, from its first frame, and none of its frames has the time away. */
async function assertWentOn(visitor, framesBefore) {
  await visitor.frames(40);
  const frames = await visitor.exportedFrames();
  assert.deepEqual(frames.slice(0, 3), framesBefore.slice(0, 3));
  assert.ok(frames.length > framesBefore.length + 10, `${frames.length} frames`);
  assert.ok(Math.max(...frames.map((frame) => frame.delta_ns / 1e6)) < AWAY_MS / 2);
}

siteTest("Stall drops ticks", {}, async ({ visit }) => {
  const visitor = await runCalmly(visit);
  await visitor.press(/^Stall 1 s$/);
  await visitor.find(/^Dropped: \d\d+ ticks/);
  const frames = await visitor.exportedFrames();
  const stalled = frames.find((frame) => frame.delta_ns >= 1e9);
  // A tick is 50 ms. The accumulator may have held nearly one more.
  const due = Math.floor(stalled.delta_ns / 50e6);
  assert.equal(stalled.ticks, 8);
  assert.ok([due, due + 1].includes(stalled.ticks + stalled.dropped_ticks), JSON.stringify(stalled));
});

siteTest("Spiral runs away until the valve stops it, and Protect ends it", {}, async ({ visit }) => {
  const visitor = await runCalmly(visit);
  await visitor.press(/^Spiral$/);
  await visitor.find(/safety valve stopped the spiral/);
  await visitor.press(/^Protect: /);
  await visitor.control(/^Pause$/);
  assert.equal(await visitor.peek(/safety valve/), undefined);
});

siteTest("nothing of a slow start is in the run", {}, async ({ visit }) => {
  // A driver may compile a shader when it is first drawn with.
  const slowFirstDraw = () => {
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawElementsInstanced;
    prototype.drawElementsInstanced = function (...values) {
      prototype.drawElementsInstanced = draw;
      for (window.wasSlowUntil = performance.now() + 3_000; performance.now() < window.wasSlowUntil; );
      draw.apply(this, values);
    };
  };
  const visitor = await visit("", { prepare: slowFirstDraw });
  await visitor.find(/ticks\/s/);
  assert.ok(await visitor.page.evaluate(() => window.wasSlowUntil));
  const longest = Math.max(...(await visitor.exportedFrames()).map((frame) => frame.delta_ns));
  assert.ok(longest < 3e9, `${longest} ns`);
});

siteTest("a hidden tab makes no hitch, and loses no run", {}, async ({ visit, context }) => {
  const visitor = await runCalmly(visit);
  const before = await visitor.exportedFrames();
  const other = await context.newPage();
  await other.bringToFront();
  await until(() => "hiding", () => visitor.page.evaluate(() => document.hidden));
  await sleep(AWAY_MS);
  await visitor.page.bringToFront();
  await assertWentOn(visitor, before);
});

siteTest("nor does a lost context, and the picture comes back", {}, async ({ visit }) => {
  const visitor = await runCalmly(visit);
  const before = await visitor.exportedFrames();
  await visitor.page.evaluate((awayMs) => {
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    // A real reset takes its time.
    for (const end = performance.now() + awayMs; performance.now() < end; );
  }, AWAY_MS);
  await visitor.find(/graphics device was reset/);
  await assertWentOn(visitor, before);
  assert.ok(greenPixels(await visitor.page.screenshot()) > BODIES_AT_LEAST);
});

siteTest("where no new context can be had, the run waits for Try again", {}, async ({ visit }) => {
  const visitor = await runCalmly(visit);
  const before = await visitor.exportedFrames();
  await visitor.page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    const old = document.querySelector("canvas");
    HTMLCanvasElement.prototype.getContext = function (...values) {
      return this === old || window.isMended ? getContext.apply(this, values) : null;
    };
    old.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await visitor.page.waitForSelector("#retry", { visible: true });
  await sleep(AWAY_MS);
  await visitor.page.evaluate(() => (window.isMended = true));
  await visitor.page.click("#retry");
  await visitor.find(/graphics device was reset/);
  await assertWentOn(visitor, before);
});

siteTest(
  "a lost WebGPU device is replaced, and WebGL2 takes over if that keeps happening",
  { flags: WITH_WEBGPU, skip: isFirefox && "it needs Chromium's flags" },
  async ({ visit }) => {
    const keepDevices = () => {
      window.devices = [];
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (descriptor) {
        window.devices.push(await requestDevice.call(this, descriptor));
        return window.devices.at(-1);
      };
    };
    const visitor = await runCalmly(visit, keepDevices);
    const before = await visitor.exportedFrames();
    for (const backend of [/\(BrowserWebGpu,/, /\(Gl,/]) {
      const canvas = await visitor.page.$("canvas");
      await visitor.page.evaluate(() => window.devices.at(-1).destroy());
      await until(() => "a new canvas", () => canvas.evaluate((old) => !old.isConnected));
      await assertWentOn(visitor, before);
      await visitor.menu(/^Help/, /^About/);
      assert.match((await visitor.find(/Adapter:/)).words, backend);
      await visitor.press(/^Close$/);
    }
  },
);

siteTest("the app takes its own keys, and leaves the browser's", {}, async ({ visit }) => {
  const visitor = await runCalmly(visit);
  await visitor.page.keyboard.press(" ");
  await visitor.control(/^Play$/);
  const isTaken = (key) =>
    visitor.page.$eval(
      "canvas",
      (canvas, key) => !canvas.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })),
      key,
    );
  for (const key of [{ key: "F5" }, { key: "F12" }, { key: "r", ctrlKey: true }, { key: "l", metaKey: true }]) {
    assert.equal(await isTaken(key), false, JSON.stringify(key));
  }
  for (const key of [{ key: "PageDown" }, { key: "z", ctrlKey: true }]) {
    assert.equal(await isTaken(key), true, JSON.stringify(key));
  }
});
