// Parts of a page that keep themselves up to date.

/** @import { Child } from "./dom.js" */
import { h, patch } from "./dom.js";
import { button, loading, messageOf, notice } from "./parts.js";

const REFRESH_MS = 3000;
const MAX_PAUSE_MS = 10_000;
const CHANGED = "bulkhead-changed";

/**
 * Runs a task now, and again a while after each run ends. A slow ONOS is asked less often, and a
 * hidden tab asks nothing.
 * @param {() => Promise<void>} task
 * @param {number} pauseMs
 * @param {AbortSignal} [signal]
 */
export async function repeat(task, pauseMs, signal) {
  while (!signal?.aborted) {
    const start = performance.now();
    await task();
    const relief = Math.min(3 * (performance.now() - start), MAX_PAUSE_MS);
    await new Promise((resolve) => setTimeout(resolve, Math.max(pauseMs, relief)));
    if (document.hidden) {
      await new Promise((resolve) => {
        document.addEventListener("visibilitychange", resolve, { once: true });
      });
    }
  }
}

/** Refreshes everything on the page at once, after the user has changed something. */
export function announceChange() {
  dispatchEvent(new Event(CHANGED));
}

/**
 * An element that shows what `load` returns. After a failure it keeps the last content, dimmed and
 * dated. The content is patched in: it may have `onclick` handlers, but no inputs.
 * @param {AbortSignal} signal
 * @param {() => Promise<Child>} load
 */
export function live(signal, load) {
  const problem = h("div", { role: "alert" });
  const content = h("div", { class: "stack" }, loading());
  let latest = 0;
  /** @type {Date | undefined} */
  let loaded;

  async function refresh() {
    const turn = ++latest;
    try {
      const children = await load();
      if (turn === latest) {
        loaded = new Date();
        patch(problem, null);
        patch(content, children);
        content.classList.remove("stale");
      }
    } catch (error) {
      if (turn === latest) {
        showFailure(error);
      }
    }
  }

  /** @param {unknown} error */
  function showFailure(error) {
    const title = loaded ? `Not updated since ${loaded.toLocaleTimeString()}` : "Could not load";
    patch(problem, notice("bad", title, messageOf(error), button("Try again", refresh)));
    content.classList.add("stale");
    if (!loaded) {
      patch(content, null);
    }
  }

  addEventListener(CHANGED, refresh, { signal });
  repeat(refresh, REFRESH_MS, signal);
  return { element: h("div", { class: "live" }, problem, content), refresh };
}
