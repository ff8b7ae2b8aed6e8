// The system clipboard, without asking for permission wherever a browser allows that.

import { chordOf } from "./keys.js";

/** How long after Ctrl+V its paste event is waited for, in milliseconds. */
const PATIENCE = 500;

/**
 * What Ctrl+V last gave, for as long as the clipboard cannot have changed.
 * @type {Promise<string | undefined> | undefined}
 */
let pasted;

/**
 * Ctrl+V reaches the game as a key, and the game then calls `read`. Any other paste goes to `onPaste`.
 * @param {(text: string) => void} onPaste
 */
export function watchClipboard(onPaste) {
  /** @type {((text?: string) => void) | undefined} */
  let answer;
  const settle = (/** @type {string | undefined} */ text) => {
    answer?.(text);
    answer = undefined;
  };
  const expectPaste = (/** @type {KeyboardEvent} */ event) => {
    if (chordOf(event) !== "Ctrl+V") return;
    settle(undefined);
    pasted = new Promise((resolve) => {
      answer = resolve;
      setTimeout(() => answer === resolve && settle(undefined), PATIENCE);
    });
  };
  addEventListener("keydown", expectPaste, { capture: true });
  addEventListener("paste", (event) => (answer ? settle : onPaste)(event.clipboardData?.getData("text/plain") ?? ""));
  for (const type of ["blur", "copy", "cut"]) addEventListener(type, () => (pasted = undefined));

  // Pages on plain HTTP have no `navigator.clipboard`, and the game's text boxes count on it.
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText: writeByCommand } });
}

/** @param {string} text */
async function writeByCommand(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!copied) throw new Error("the browser refused to copy");
}

export async function read() {
  return (await pasted) ?? navigator.clipboard.readText();
}

/** @param {string} text */
export async function write(text) {
  pasted = undefined;
  await navigator.clipboard.writeText(text).catch(() => writeByCommand(text));
}
