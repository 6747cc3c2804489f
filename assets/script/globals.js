// @ts-check
// Builds the globals that a script is given. The interpreter evaluates this file, and calls the
// function with the host's own functions. Time, and the order of callbacks, are the host's business.

/**
 * @typedef {object} Host
 * @property {(seconds: number) => void} tick
 * @property {(alpha?: number) => void} draw
 * @property {(milliseconds: number) => void} sleep
 * @property {() => boolean} running
 * @property {() => number} readClock
 * @property {() => number} readDate
 * @property {(delay: unknown, repeats: boolean) => number} setTimer
 * @property {(id: number) => void} clearTimer
 * @property {() => number} requestFrame
 * @property {(id: number) => void} cancelFrame
 * @property {(line: string) => void} log
 * @property {Partial<Math>} math
 *
 * @typedef {object} Waiting
 * @property {Function} callback
 * @property {"timeout" | "interval" | "frame"} kind
 * @property {unknown[]} values What a timer passes to its callback.
 *
 * @typedef {(event: {type: string}) => void} Listener
 *
 * @typedef {object} Page What the interpreter calls.
 * @property {() => void} finishLoading
 * @property {(id: number, timestamp?: number) => void} callBack
 * @property {(isHidden: boolean) => void} setHidden
 */

/**
 * @param {Host} host
 * @returns {Page}
 */
(host) => {
  /** @type {Map<number, Waiting>} */
  const waiting = new Map();

  /**
   * @param {string} name
   * @param {unknown} callback
   * @returns {Function}
   */
  function asFunction(name, callback) {
    if (typeof callback !== "function") {
      throw new TypeError(`${name} takes a function. Write its name alone, as in frame, not frame()`);
    }
    return callback;
  }

  /**
   * @param {string} name
   * @param {"timeout" | "interval"} kind
   * @returns {(callback: unknown, delay?: unknown, ...values: unknown[]) => number}
   */
  function timerSetter(name, kind) {
    return (callback, delay, ...values) => {
      const timer = { callback: asFunction(name, callback), kind, values };
      const id = host.setTimer(delay, kind === "interval");
      waiting.set(id, timer);
      return id;
    };
  }

  /** @type {(id: number) => void} */
  function clearTimer(id) {
    if (waiting.get(id)?.kind !== "frame" && waiting.delete(id)) host.clearTimer(id);
  }

  /** @type {(callback: unknown) => number} */
  function requestAnimationFrame(callback) {
    const checked = asFunction("requestAnimationFrame", callback);
    const id = host.requestFrame();
    waiting.set(id, { callback: checked, kind: "frame", values: [] });
    return id;
  }

  /** @type {(id: number) => void} */
  function cancelAnimationFrame(id) {
    if (waiting.get(id)?.kind === "frame" && waiting.delete(id)) host.cancelFrame(id);
  }

  /**
   * Lets the target take listeners, and returns the function that sends them an event.
   * @param {Record<string, unknown>} target
   * @returns {(type: string) => void}
   */
  function listenOn(target) {
    /** @type {Map<string, Set<Listener>>} */
    const listeners = new Map();
    target.addEventListener = (/** @type {string} */ type, /** @type {Listener} */ listener) => {
      listeners.set(type, (listeners.get(type) ?? new Set()).add(listener));
    };
    target.removeEventListener = (/** @type {string} */ type, /** @type {Listener} */ listener) => {
      listeners.get(type)?.delete(listener);
    };
    return (type) => {
      for (const listener of [...(listeners.get(type) ?? []), target[`on${type}`]]) {
        if (typeof listener === "function") listener.call(target, { type });
      }
    };
  }

  /** @type {(value: unknown) => string} */
  function inWords(value) {
    try {
      const isData = typeof value === "object" && !(value instanceof Error);
      return isData ? JSON.stringify(value) : String(value);
    } catch {
      // An object that holds itself has no JSON.
      return "[object]";
    }
  }

  /** @type {(...values: unknown[]) => void} */
  function log(...values) {
    host.log(values.map(inWords).join(" ").toWellFormed());
  }

  // The engine's own Date reads the real clock, so the script is left no way to reach it.
  const RealDate = Date;
  const construct = Reflect.construct;
  /** @type {(...values: unknown[]) => unknown} */
  function ModelDate(...values) {
    if (!new.target) return new RealDate(host.readDate()).toString();
    return construct(RealDate, values.length > 0 ? values : [host.readDate()], new.target);
  }
  const { prototype, parse, UTC } = RealDate;
  Object.assign(ModelDate, { prototype, parse, UTC, now: host.readDate });
  prototype.constructor = ModelDate;
  // This would hand the script the functions on the stack, and change the traces that give a line.
  Reflect.deleteProperty(Error, "prepareStackTrace");

  const document = { hidden: false, visibilityState: "visible" };
  const tellDocument = listenOn(document);
  const tellWindow = listenOn(globalThis);
  const { tick, draw, sleep, running } = host;
  Object.assign(Math, host.math);
  Object.assign(globalThis, {
    scope: { tick, draw, sleep, running },
    performance: { now: host.readClock },
    Date: ModelDate,
    setTimeout: timerSetter("setTimeout", "timeout"),
    setInterval: timerSetter("setInterval", "interval"),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    requestAnimationFrame,
    cancelAnimationFrame,
    window: globalThis,
    self: globalThis,
    document,
    console: { log, info: log, debug: log, warn: log, error: log },
  });

  return {
    finishLoading() {
      tellDocument("DOMContentLoaded");
      tellWindow("DOMContentLoaded");
      tellWindow("load");
    },
    callBack(id, timestamp) {
      const entry = waiting.get(id);
      // An earlier callback of the same frame may have cancelled this one.
      if (!entry) return;
      if (entry.kind !== "interval") waiting.delete(id);
      entry.callback.apply(globalThis, entry.kind === "frame" ? [timestamp] : entry.values);
    },
    setHidden(isHidden) {
      if (isHidden) tellWindow("blur");
      document.hidden = isHidden;
      document.visibilityState = isHidden ? "hidden" : "visible";
      tellDocument("visibilitychange");
      tellWindow("visibilitychange");
      if (!isHidden) tellWindow("focus");
    },
  };
};
