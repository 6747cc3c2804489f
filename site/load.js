// @ts-check
// Downloads the app while showing how far that has come, and starts it.

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const cover = /** @type {HTMLElement} */ (document.getElementById("notice"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice-text"));
// Every file is asked for by its build, so that a cache cannot mix two.
const build = new URL(import.meta.url).search;

/**
 * A server that compresses states the wrong length, so the page has the right one.
 * @param {ReadableStream<Uint8Array>} body
 * @returns {Promise<void>}
 */
async function showProgress(body) {
  const reader = body.getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    progress.value += piece.value.length;
  }
}

/** @returns {Promise<void>} */
async function load() {
  const [app, response] = await Promise.all([
    import(`./tickscope.js${build}`),
    fetch(`tickscope_bg.wasm${build}`),
  ]);
  const copy = response.clone().body;
  if (!response.ok || !copy) {
    throw new Error(`the server answered ${response.status}`);
  }
  await Promise.all([showProgress(copy), app.default({ module_or_path: response })]);
  app.start();
}

/**
 * @param {string} text
 * @returns {void}
 */
function fail(text) {
  progress.hidden = true;
  notice.textContent = text;
  cover.hidden = false;
}

/**
 * A panic has already said more. Running out of memory says nothing.
 * @param {unknown} error
 * @returns {void}
 */
function noteStop(error) {
  if (error instanceof WebAssembly.RuntimeError && cover.hidden) {
    fail("tickscope has stopped, most likely for lack of memory. Reload the page.");
  }
}

if (typeof WebAssembly === "undefined") {
  fail("tickscope needs WebAssembly, which this browser lacks or has turned off.");
} else {
  addEventListener("error", (event) => noteStop(event.error));
  addEventListener("unhandledrejection", (event) => noteStop(event.reason));
  load().catch((/** @type {Error} */ error) => {
    fail(`tickscope could not be loaded. Reload the page, or try a newer browser.\n\n${error.message}`);
  });
}
