// Saved boards and the player's own patterns, in IndexedDB. The game cannot wait for it, so all is read into memory at
// the start, and changes are written in the background.
//
// A page that closes does not wait either. So a change also goes to local storage, if it fits, until the database has
// it; and whatever local storage holds at the start is moved over. That includes the boards of earlier releases.

const STORE = "files";
const LOCAL_PREFIX = "lifeboat/";
const LOCAL_KEY = /^lifeboat\/(boards|library)\//;
/** Local storage holds about 5 MB of text. */
const LARGEST_LOCAL = 2 ** 21;

/** @typedef {[key: string, bytes: Uint8Array | undefined]} Change with no bytes, a removal */

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {Map<string, Uint8Array | undefined>} */
const unwritten = new Map();
/** The changes that have been handed to the database and not yet answered. */
let writing = new Map(unwritten);
const otherTabs = new BroadcastChannel("lifeboat");
/** @type {IDBDatabase | undefined} */
let database;
let isFailing = false;
/** @type {(cause: string) => void} */
let onFailure = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Local storage may be full or blocked, which only takes away its help. */
function tryLocally(/** @type {() => void} */ use) {
  try {
    use();
  } catch {
    // The database reports its own failures.
  }
}

function apply(/** @type {Change} */ [key, bytes]) {
  if (bytes) files.set(key, bytes);
  else files.delete(key);
}

/** What is not base64 is passed on as it is, for the game to find damaged and set aside. */
function decode(/** @type {string} */ text) {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    return new TextEncoder().encode(text);
  }
}

const encode = (/** @type {Uint8Array} */ bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

async function readDatabase() {
  const request = indexedDB.open("lifeboat", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const opened = await resultOf(request);
  const store = opened.transaction(STORE).objectStore(STORE);
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  keys.forEach((key, index) => files.set(String(key), values[index]));
  return opened;
}

/** Reads all that is stored. Call it before the game starts. */
export async function openDatabase() {
  otherTabs.onmessage = (/** @type {MessageEvent<Change[]>} */ { data }) => data.forEach(apply);
  database = await readDatabase().catch(() => undefined);
  tryLocally(() => {
    for (const [key, text] of Object.entries(localStorage)) {
      if (LOCAL_KEY.test(key)) change([key.slice(LOCAL_PREFIX.length), decode(text)]);
    }
  });
}

/** @param {typeof onFailure} report is told once why changes are not being written */
export function watchDatabase(report) {
  onFailure = report;
}

function change(/** @type {Change} */ [key, bytes]) {
  apply([key, bytes]);
  unwritten.set(key, bytes);
  queueMicrotask(writeChanges);
}

/** All changes are one transaction, so a save is never removed unless the one that replaces it is written. */
function writeChanges() {
  if (!database || [...unwritten].every(([key, bytes]) => writing.has(key) && writing.get(key) === bytes)) return;
  const changes = (writing = new Map(unwritten));
  const fail = (/** @type {unknown} */ error) => {
    if (writing === changes) writing = new Map();
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!isFailing) onFailure(isFull ? "it is full" : "it is blocked");
    isFailing = true;
  };
  try {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    changes.forEach((bytes, key) => (bytes ? store.put(bytes, key) : store.delete(key)));
    transaction.onabort = () => fail(transaction.error);
    transaction.oncomplete = () => {
      isFailing = false;
      for (const [key, bytes] of changes) {
        if (unwritten.get(key) !== bytes) continue;
        unwritten.delete(key);
        tryLocally(() => localStorage.removeItem(LOCAL_PREFIX + key));
      }
      if (writing === changes) writing = new Map();
      otherTabs.postMessage([...changes]);
    };
    transaction.commit();
  } catch (error) {
    fail(error);
  }
}

export const keys = () => [...files.keys()];

/**
 * @param {string} key
 * @param {number} limit the most bytes that are wanted
 */
export const get = (key, limit) => files.get(key)?.subarray(0, limit);

/** @type {Promise<boolean> | undefined} */
let persistence;

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export function put(key, bytes) {
  if (!database) return false;
  // Otherwise a browser that is short of room may throw the boards away.
  persistence ??= navigator.storage?.persist().catch(() => false);
  if (bytes.length <= LARGEST_LOCAL) tryLocally(() => localStorage.setItem(LOCAL_PREFIX + key, encode(bytes)));
  change([key, bytes]);
  return true;
}

/** @param {string} key */
export function remove(key) {
  if (database) change([key, undefined]);
  return Boolean(database);
}
