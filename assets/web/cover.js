// What covers the board while the game loads, and again if it cannot go on.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
let stopped = false;

element("reload").addEventListener("click", () => location.reload());

/** @param {number} bytes how much of the program has arrived, after the browser has unpacked it */
export function showProgress(bytes) {
  const percent = Math.floor((100 * bytes) / progress.max);
  progress.value = bytes;
  if (!stopped) element("status").textContent = percent < 100 ? `Loading… ${percent}%` : "Starting…";
}

export function uncover() {
  element("cover").hidden = !stopped;
}

/**
 * Says why the game cannot go on. Only the first reason is shown, since later ones follow from it.
 * @param {string} reason
 * @param {unknown} [detail] what to quote in a bug report
 */
export function explain(reason, detail = "") {
  if (stopped) return;
  stopped = true;
  document.title = "Lifeboat";
  element("status").textContent = reason;
  element("detail").textContent = String(detail);
  progress.hidden = true;
  element("reload").hidden = element("cover").hidden = false;
}
