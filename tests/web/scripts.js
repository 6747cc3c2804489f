import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { isInterpreter } from "./server.js";
import { callInPage, linkTo, server, siteTest, tickscope } from "./support.js";
import { PHONE, until } from "./visitor.js";

const fromProject = (path) => new URL(`../../${path}`, import.meta.url);
const startingPoint = (file) => readFileSync(fromProject(`assets/loops/${file}`), "utf8");
const linkToScript = (script, lines = "") => linkTo(`${lines}\nlane.script = '''\n${script}'''`);
const SOUND = startingPoint("fixed-step.js");
const TOO_FAST = /240% on a 144 Hz display/;
const ALL_HOLD = /^All seven checks hold/;

/** What the desktop's `check` prints, whether or not a check fails. */
function checkedOnDesktop(link) {
  try {
    return tickscope("check", link, "--json");
  } catch (error) {
    assert.equal(error.status, 1, error.stderr);
    return error.stdout;
  }
}

siteTest("a pasted loop is checked, mended by typing, and kept over a reload", {}, async ({ visit }) => {
  server.served.length = 0;
  const visitor = await visit();
  await visitor.frames(10);
  assert.deepEqual(server.served.filter(isInterpreter), []);
  await visitor.press(/^Your loop$/);
  await visitor.find(TOO_FAST);
  assert.deepEqual(server.served.filter(isInterpreter), ["interpreter.js", "interpreter_bg.wasm"]);
  assert.equal(await visitor.hash(), "#loop");

  await visitor.pasteScript(`${SOUND}oops`);
  await visitor.find(/^Line 18, column 1: oops is not defined/);
  await visitor.page.keyboard.type(" = 'mended';");
  await visitor.find(ALL_HOLD);
  await visitor.shortcut("a");
  await visitor.shortcut("c");
  assert.equal(await visitor.page.evaluate(() => window.copied.at(-1)), `${SOUND}oops = 'mended';`);

  await visitor.page.keyboard.press("End");
  await visitor.page.keyboard.type(" console.log(oops);");
  await visitor.frames(2);
  await visitor.page.reload();
  await visitor.waitForApp();
  await visitor.find(/^0 s +mended$/);
  assert.deepEqual(visitor.dialogs, []);
});

siteTest("a script's checks and frames are the desktop's", {}, async ({ visit }) => {
  const { page } = await visit("#lesson=stall");
  const withMathAndChance = `while (scope.running()) {
    scope.tick(0.01 + Math.abs(Math.sin(Date.now()) * Math.pow(Math.random(), 1.7)) ** 1.3 / 100);
    scope.draw(Math.exp(-Math.random()));
  }`;
  const scripts = [...readdirSync(fromProject("assets/loops")).map(startingPoint), withMathAndChance];
  assert.ok(scripts.length >= 10);
  for (const script of scripts) {
    const link = server.site + linkToScript(script, `hitch = { at = "2s", length = "300ms" }\naway = { at = "4s", length = "3s" }`);
    assert.equal(await page.evaluate(callInPage, "check", link), checkedOnDesktop(link), script);
    assert.equal(await page.evaluate(callInPage, "summary", link), tickscope("run", link, "--json", "--checksum"), script);
  }
});

siteTest("each hostile script ends in a message, while the page draws, and the next one runs", {}, async ({ visit }) => {
  const visitor = await visit("#loop");
  await visitor.find(TOO_FAST);
  for (const [script, limit] of JSON.parse(readFileSync(fromProject("tests/scripts/hostile.json")))) {
    await visitor.pasteScript(script);
    if (limit === "time limit") {
      // These two run until they are given up, and the app must answer the pointer meanwhile.
      await visitor.press(/^Pause$/);
      await visitor.press(/^Play$/);
    }
    await visitor.find(new RegExp(limit));
    await visitor.pasteScript(SOUND);
    await visitor.find(ALL_HOLD);
  }
  // A Worker that was given up must be gone, and not still spinning.
  await until(() => "one Worker", () => visitor.page.workers().length === 1);
});

siteTest("a shared loop is shown first, and runs when asked", {}, async ({ visit }) => {
  const sharer = await visit("#loop");
  await sharer.pasteScript(SOUND);
  await sharer.find(ALL_HOLD);
  const link = await sharer.share();
  await sharer.page.close();

  server.served.length = 0;
  const receiver = await visit(new URL(link).hash);
  await receiver.find(/^This link has a script/);
  await sleep(500);
  assert.deepEqual(server.served.filter(isInterpreter), []);
  await receiver.press(/^Run the script$/);
  await receiver.find(ALL_HOLD);
});

siteTest("a dropped .js file is run", {}, async ({ visit }) => {
  const visitor = await visit("#lesson=stall");
  await visitor.drop("mine.js", startingPoint("set-interval.js"));
  await visitor.find(/104\.2% on every display/);
});

siteTest("Your loop works in a sandboxed iframe", {}, async ({ arrive }) => {
  const visitor = await arrive(`${server.origin}/article?site=${encodeURIComponent(`${server.site}#loop`)}`);
  visitor.frame = await (await visitor.page.$("iframe")).contentFrame();
  await visitor.waitForApp();
  await visitor.find(TOO_FAST);
});

siteTest("an interpreter that cannot be fetched is told of", { allowedError: /404/ }, async ({ arrive }) => {
  const visitor = await arrive(`${server.siteWithNoInterpreter}#loop`);
  await visitor.waitForApp();
  await visitor.find(/interpreter could not be started/);
});

siteTest("a phone does a step of write-it by choosing a line", {}, async ({ visit }) => {
  const visitor = await visit("#lesson=write-it", { viewport: PHONE });
  const right = /^scope\.tick\(\(now - previous\) \/ 1000\);/;
  await visitor.reveal(right);
  await visitor.press(right);
  await visitor.find(/^Done\./);
});
