// What the game asks of the page. src/game/base/platform/browser/page.rs imports these functions.

import * as clipboard from "./clipboard.js";
import { uncover } from "./cover.js";
import { shareKeys } from "./keys.js";
import { watchTyping } from "./typing.js";

export { takeKeys } from "./keys.js";
export { setTextFields } from "./typing.js";

/** A larger file would leave the game too little of its memory. */
const LARGEST_FILE = 256 * 2 ** 20;
/** How long a download may take to begin, in milliseconds. */
const DOWNLOAD_GRACE = 60_000;
const MESSAGES_KEPT = 10;

const board = /** @type {HTMLElement} */ (document.getElementById("board"));

/** @typedef {(text: string) => void} TextHandler */
/** @type {{ onFile: (name: string, bytes: Uint8Array) => void, onProblem: TextHandler }} */
let game;

/**
 * @param {typeof game.onFile} onFile a file was picked or dropped
 * @param {TextHandler} onLink the address has a new fragment
 * @param {TextHandler} onPaste text was pasted or dropped
 * @param {TextHandler} onProblem a sentence for the player
 * @param {() => void} onLeave the page may be about to close
 */
export function connect(onFile, onLink, onPaste, onProblem, onLeave) {
  game = { onFile, onProblem };
  clipboard.watchClipboard(onPaste);
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("hashchange", () => location.hash && onLink(address()));
  addEventListener("pagehide", () => onLeave());
  document.addEventListener("visibilitychange", () => document.hidden && onLeave());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) handOver(file);
    else onPaste(event.dataTransfer?.getData("text/plain") ?? "");
  });
}

export function showGame() {
  performance.mark("first frame");
  uncover();
  shareKeys(board);
  watchTyping();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {string} text a message for screen readers */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("log"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > MESSAGES_KEPT) log.children[0].remove();
}

/** The page's address, with a `#` only if something follows it. */
export function address() {
  return location.href.replace(/#$/, "");
}

export function dropFragment() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} accept the endings to list */
export function pickFile(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  // Phones grey out every file whose ending they do not know.
  if (matchMedia("(pointer: fine)").matches) input.accept = accept;
  input.addEventListener("change", () => input.files?.[0] && handOver(input.files[0]));
  input.click();
}

/** @param {File} file */
async function handOver(file) {
  if (file.size > LARGEST_FILE) return game.onProblem(`${file.name}: it is over 256 MiB, the most that a browser opens`);
  const buffer = await file.arrayBuffer().catch(() => game.onProblem(`${file.name}: it cannot be read`));
  if (buffer) game.onFile(file.name, new Uint8Array(buffer));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
}

/** @param {string} text */
export function copyText(text) {
  clipboard.write(text).catch(() => game.onProblem("The browser did not let the game copy. Allow it to use the clipboard."));
}

export function readClipboard() {
  return clipboard.read().catch(() => game.onProblem("The browser did not let the game paste. Press Ctrl+V instead."));
}
