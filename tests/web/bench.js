// `scripts/web bench` runs this: the site's figures in docs/performance.md.

import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "./browser.js";
import { FIRST_LOAD_BYTES, INTERPRETER_BYTES, serve } from "./server.js";
import { DESKTOP, Visitor, until } from "./visitor.js";

const RUNS = 5;
const server = await serve();

/** Each run has a new browser, so that nothing is cached or compiled. */
async function measure(run) {
  const figures = new Map();
  for (let count = 0; count < RUNS; count++) {
    const browser = await launch();
    // Its own start-up is not the site's.
    await sleep(2_000);
    for (const [name, value] of Object.entries(await run(browser))) {
      figures.set(name, [...(figures.get(name) ?? []), value]);
    }
    await browser.close();
  }
  for (const [name, values] of figures) {
    const sorted = values.sort((a, b) => a - b).map((value) => value.toFixed(1));
    console.log(`${name}: ${sorted[RUNS >> 1]} (${sorted[0]} to ${sorted.at(-1)})`);
  }
}

/** Runs in the page. Reading a pixel waits until the GPU has really drawn. */
function noteFirstFrame() {
  new MutationObserver(() => {
    if (window.firstFrameAt || !document.getElementById("notice")?.hidden) return;
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    window.firstFrameAt = performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["hidden"] });
}

async function firstFrame(browser, network) {
  const page = await browser.newPage();
  await page.setViewport(DESKTOP);
  await page.emulateNetworkConditions(network);
  await page.evaluateOnNewDocument(noteFirstFrame);
  await page.goto(server.site);
  return until(() => "a frame", () => page.evaluate(() => window.firstFrameAt));
}

/** The longest that the page goes without a frame, from now until `act` is done. */
async function longestStandstill(visitor, act) {
  await visitor.page.evaluate(() => {
    window.longest = 0;
    let last = performance.now();
    requestAnimationFrame(function note() {
      window.longest = Math.max(window.longest, performance.now() - last);
      last = performance.now();
      requestAnimationFrame(note);
    });
  });
  await act();
  return visitor.page.evaluate(() => window.longest);
}

async function inUse(browser) {
  const visitor = await Visitor.arrive(browser, server.site);
  await visitor.waitForApp();
  await sleep(3_000);
  const beforeItsStall = (await visitor.exportedFrames()).filter((frame) => frame.time_ns < 3e9);
  const median = (name) => beforeItsStall.map((frame) => frame[name] / 1e6).sort((a, b) => a - b)[beforeItsStall.length >> 1];

  await visitor.press(/^Pause$/);
  await visitor.menu(/^View$/, /^Sweep$/);
  const sweep = await longestStandstill(visitor, async () => {
    await visitor.press(/^Run sweep$/);
    await visitor.find(/^This is for the lane's own/);
  });

  await visitor.page.evaluate(() => {
    const rows = Array.from({ length: 1e6 }, (_, row) => `game.exe,${16 + (row % 7) / 10},8.1234,9.5678\n`);
    window.dataTransfer = new DataTransfer();
    window.dataTransfer.items.add(new File(["Application,MsBetweenPresents,MsCPUBusy,MsGPUBusy\n", rows.join("")], "long.csv"));
  });
  const capture = await longestStandstill(visitor, async () => {
    await visitor.page.evaluate(() => document.dispatchEvent(new DragEvent("drop", { dataTransfer: window.dataTransfer })));
    await visitor.find(/^long\.csv: 1,000,000 frames/);
  });
  return {
    "the first screen's median frame, ms": median("delta_ns"),
    "its own work, ms": median("app_ns"),
    "the longest of its first ten frames, ms": Math.max(...beforeItsStall.slice(0, 10).map((frame) => frame.delta_ns / 1e6)),
    "the longest frame during a sweep, ms": sweep,
    "the page stands still for a capture of a million frames, ms": capture,
  };
}

console.log(`gzipped, the first load is ${FIRST_LOAD_BYTES} bytes, and the interpreter ${INTERPRETER_BYTES}`);
await measure(async (browser) => ({ "first frame from loopback, ms": await firstFrame(browser, null) }));
const TEN_MEGABITS = { download: 1.25e6, upload: 1.25e6, latency: 20 };
await measure(async (browser) => ({ "at 10 Mbit/s, ms": await firstFrame(browser, TEN_MEGABITS) }));
await measure(inUse);
server.close();
