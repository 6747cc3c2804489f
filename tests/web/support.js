// What the tests share: the server, a browser, and the desktop's binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";

import { PNG } from "pngjs";

import { launch } from "./browser.js";
import { serve } from "./server.js";
import { Visitor } from "./visitor.js";

export const server = await serve();
const usualBrowser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "tickscope-web-"));

after(async () => {
  await usualBrowser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/**
 * A test with storage of its own. It is given `visit`, which opens the site and waits for the app,
 * and `arrive`, which opens any address. It fails if a console has had an error.
 */
export function siteTest(name, { flags, skip, allowedError }, body) {
  test(name, { skip, timeout: 300_000 }, async () => {
    const browser = flags ? await launch(flags) : usualBrowser;
    const context = await browser.createBrowserContext({
      downloadBehavior: { policy: "allow", downloadPath: scratch },
    });
    const visitors = [];
    const arrive = async (address, options) => {
      visitors.push(await Visitor.arrive(context, address, options));
      return visitors.at(-1);
    };
    const visit = async (fragment = "", options) => {
      const visitor = await arrive(server.site + fragment, options);
      await visitor.waitForApp();
      return visitor;
    };
    try {
      await body({ visit, arrive, context });
      const errors = visitors.flatMap((visitor) => visitor.errors);
      assert.deepEqual(errors.filter((error) => !allowedError?.test(error)), []);
    } finally {
      await (flags ? browser : context).close();
    }
  });
}

export function tickscope(...words) {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
  return execFileSync(process.env.TICKSCOPE_BINARY, words, options);
}

export function fileWith(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** As the manual describes it, and with none of the app's own code. */
export function linkTo(scenario) {
  return `#scenario=1.${deflateSync(`version = 1\n${scenario}`).toString("base64url")}`;
}

/** How many of a picture's pixels have the green of a drawn body. */
export function greenPixels(png) {
  const { data } = PNG.sync.read(Buffer.from(png));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += data[at] === 0x00 && data[at + 1] === 0x9e && data[at + 2] === 0x73;
  }
  return count;
}

/** Five bodies cover more than this, and the legend's sample less. */
export const BODIES_AT_LEAST = 500;

/** Runs in the page, and calls `summary` or `check` of the module that it has loaded. */
export async function callInPage(name, link) {
  const build = new URL(document.querySelector("script").src).search;
  return (await import(new URL(`tickscope.js${build}`, location.href).href))[name](link);
}
