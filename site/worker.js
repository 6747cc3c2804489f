// @ts-check
// The Worker in which the interpreter runs a user's script. `src/web/script_worker.rs` starts it.

/**
 * @typedef {object} Interpreter
 * @property {(options: {module_or_path: URL}) => Promise<unknown>} default
 * @property {(job: Uint8Array, report: () => void) => Uint8Array} answer
 */

/** @type {Promise<Interpreter> | undefined} */
let loading;

/**
 * @param {string} loader The address of the page's own script, which names the build.
 * @returns {Promise<Interpreter>}
 */
async function fetchInterpreter(loader) {
  const beside = (/** @type {string} */ name) => new URL(name + new URL(loader).search, loader);
  /** @type {Interpreter} */
  const interpreter = await import(beside("interpreter.js").href);
  await interpreter.default({ module_or_path: beside("interpreter_bg.wasm") });
  return interpreter;
}

addEventListener("message", async (/** @type {MessageEvent<[string, Uint8Array]>} */ event) => {
  const [loader, job] = event.data;
  try {
    loading ??= fetchInterpreter(loader);
    postMessage((await loading).answer(job, () => postMessage(null)));
  } catch (error) {
    // The download has failed, or the script has used up the stack or the memory of the module.
    postMessage(String(error));
  }
});
