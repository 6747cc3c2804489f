import assert from "node:assert/strict";
import { test } from "node:test";

import { WITHOUT_GRAPHICS, WITH_WEBGPU, isFirefox } from "./browser.js";
import { FIRST_LOAD_BYTES } from "./server.js";
import { BODIES_AT_LEAST, greenPixels, server, siteTest } from "./support.js";
import { until } from "./visitor.js";

const needsChromium = isFirefox && "it needs Chromium's flags";

test("the first load is at most 3.3 MB gzipped", () => {
  assert.ok(FIRST_LOAD_BYTES <= 3_300_000, `${FIRST_LOAD_BYTES} bytes`);
});

for (const [api, backend, options] of [
  ["WebGL2", /\(Gl,/, {}],
  ["WebGPU", /\(BrowserWebGpu,/, { flags: WITH_WEBGPU, skip: needsChromium }],
]) {
  siteTest(`the first screen draws on ${api}, and asks only for its own files`, options, async ({ visit }) => {
    const visitor = await visit();
    await visitor.find(/ticks\/s/);
    await visitor.press(/^Pause$/);
    assert.ok(greenPixels(await visitor.page.screenshot()) > BODIES_AT_LEAST);
    const still = await visitor.download(() => visitor.menu(/^File/, /^Save a still/));
    assert.equal(still.name, "tickscope.png");
    assert.ok(greenPixels(still.bytes) > BODIES_AT_LEAST);
    await visitor.menu(/^Help/, /^About/);
    assert.match((await visitor.find(/Adapter:/)).words, backend);

    assert.ok(visitor.requests.some((address) => address.includes(".wasm")));
    const isOwn = (address) => address.startsWith(server.site) || address.startsWith("blob:");
    assert.deepEqual(visitor.requests.filter((address) => !isOwn(address)), []);
  });
}

siteTest("with no graphics, the page says so", { flags: WITHOUT_GRAPHICS, skip: needsChromium }, async ({ arrive }) => {
  const { page } = await arrive(server.site);
  const notice = () => page.$eval("#notice", (own) => own.innerText);
  await until(notice, async () => /needs WebGPU or WebGL2/.test(await notice()));
  assert.doesNotMatch(await notice(), /apt|Try again/);
});

siteTest("the bar fills as the app comes, and a failed download is told of", { allowedError: /404/ }, async ({ visit }) => {
  const { page } = await visit();
  assert.equal(await page.$eval("#progress", (bar) => bar.position), 1);

  await page.goto(server.siteWithNoModule);
  const notice = () => page.$eval("#notice", (own) => own.innerText);
  await until(notice, async () => /could not be loaded.*answered 404/s.test(await notice()));
});

siteTest("a lesson works in a sandboxed iframe, and leaves the page's history alone", { allowedError: /Clipboard API has been blocked/ }, async ({ arrive }) => {
  const site = encodeURIComponent(`${server.site}#lesson=stall`);
  const visitor = await arrive(`${server.origin}/article?site=${site}`);
  const entries = await visitor.page.evaluate(() => history.length);
  visitor.frame = await (await visitor.page.$("iframe")).contentFrame();
  await visitor.waitForApp();
  await visitor.find(/will not store settings/);
  await visitor.page.mouse.move(300, 200);
  await visitor.page.mouse.wheel({ deltaY: 200 });
  await until(() => "the article's scrolling", () => visitor.page.evaluate(() => scrollY === 200));
  await visitor.page.evaluate(() => scrollTo(0, 0));
  await visitor.frames(5);
  await visitor.press(/^Next$/);
  await visitor.find(/2 of 4/);

  // Chromium refuses it the clipboard too.
  await visitor.press(/^Share$/);
  const offered = () => visitor.frame.evaluate(() => window.copied[0] ?? document.querySelector("#copy[open] textarea")?.value);
  assert.equal(await until(() => "the link", offered), `${server.site}#lesson=stall&step=2`);
  assert.equal(await visitor.page.evaluate(() => history.length), entries);
});
