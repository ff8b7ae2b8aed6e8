// What the browser keeps: through a reload, beside another tab, from an earlier release, and when it is full.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, SITE, newPlayer } from "./support.js";

const localKeys = (player) => player.page.evaluate(() => Object.keys(localStorage).filter((key) => !key.includes("settings")));

test("a board and a pattern that the first release left in local storage are moved to the database", async (t) => {
  const player = await newPlayer(t);
  const left = {
    "lifeboat/boards/board-1766000000000-7.gz": readFileSync(join(ROOT, "tests/fixtures/board-v1.gz"), "base64"),
    "lifeboat/library/Row.rle": btoa("#N Row\nx = 7, y = 1, rule = B3/S23\n7o!\n"),
  };
  await player.page.route(`${SITE}blank`, (route) => route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }));
  await player.page.goto(`${SITE}blank`);
  await player.page.evaluate((left) => Object.assign(localStorage, left), left);
  await player.visit();
  await player.seesTitle(" · generation 4 · ");
  const title = await player.page.title();
  assert.deepEqual(await localKeys(player), []);

  await player.visit();
  await player.seesTitle(title);
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.command("Back up everything")]);
  const backup = readFileSync(await download.path());
  assert.ok(backup.includes("library/Row.rle") && backup.includes("boards/board-"));

  const other = await newPlayer(t);
  await other.visit(`${SITE}#pattern=block`);
  const [chooser] = await Promise.all([other.page.waitForEvent("filechooser"), other.press("Control+o")]);
  await chooser.setFiles({ name: download.suggestedFilename(), mimeType: "application/zip", buffer: backup });
  await other.isTold("1 board under Recent; 1 pattern in the library");
});

test("a board is kept though local storage is full, and the browser is asked to keep it for good", async (t) => {
  const player = await newPlayer(t);
  await player.visit(`${SITE}#pattern=block`);
  await player.page.evaluate(() => {
    navigator.storage.persist = async () => (window.wasAsked = true);
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await player.page.mouse.click(200, 200);
  await player.page.waitForFunction(() => window.wasAsked);
  await player.rest();
  await player.page.reload();
  await player.seesBoard(0, 5);
});

test("a database that is full or blocked is reported, and play goes on", async (t) => {
  const fill = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
  };
  const block = () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  };
  for (const [spoil, words] of [[fill, "it is full"], [block, "it is blocked"]]) {
    const player = await newPlayer(t);
    await player.page.addInitScript(spoil);
    await player.visit(`${SITE}#pattern=block`);
    await player.page.mouse.click(200, 200);
    await player.isTold(new RegExp(`board cannot be kept.*${words}`));
    await player.press("n");
    await player.seesBoard(1, 4);
    await player.page.close();
  }
});

test("each of two tabs gets its own board back after a reload", async (t) => {
  const first = await newPlayer(t);
  const second = await first.newTab();
  for (const [player, name, population] of [[first, "block", 5], [second, "beehive", 7]]) {
    await player.page.bringToFront();
    await player.visit(`${SITE}#pattern=${name}`);
    await player.page.mouse.click(200, 200);
    await player.seesBoard(0, population);
    await player.rest();
  }
  for (const [player, population] of [[first, 5], [second, 7]]) {
    await player.page.bringToFront();
    await player.page.reload();
    await player.seesBoard(0, population);
  }
});

test("the address holds the link on the board, and no damaged one", async (t) => {
  const player = await newPlayer(t);
  const { page } = player;
  await player.visit(`${SITE}#pattern=block`);
  await page.evaluate((link) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", link);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, "https://example.org/#pattern=beehive");
  await player.seesBoard(0, 6);
  await page.evaluate(() => (location.hash = "v1=AAAA"));
  await player.isTold("damaged");
  assert.equal(page.url(), `${SITE}#pattern=beehive`);
  await page.reload();
  await player.seesBoard(0, 6);

  await player.visit(`${SITE}#v1=AAAA`);
  await player.isTold("damaged");
  assert.equal(page.url(), SITE);
});
