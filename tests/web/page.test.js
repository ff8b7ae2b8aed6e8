// The page around the game: its size, its progress, and what it says when the game cannot run.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants } from "node:zlib";

import { ROOT, SITE, newPlayer } from "./support.js";

const says = (player, words) => player.page.getByRole("status").getByText(words).waitFor();

test("the download is at most 5 MB with Brotli", (t) => {
  const dist = join(ROOT, "dist");
  const files = readdirSync(dist, { recursive: true }).filter((name) => /\.(html|css|svg|js|wasm)$/.test(name));
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = files.map((name) => brotliCompressSync(readFileSync(join(dist, name)), { params }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(files.some((name) => name.endsWith(".wasm")) && total <= 5_000_000, `${total} bytes`);
});

test("the page shows progress, then the game, and explains a stop", async (t) => {
  const player = await newPlayer(t);
  const { page } = player;
  const network = await page.context().newCDPSession(page);
  const limit = (downloadThroughput) =>
    network.send("Network.emulateNetworkConditions", { offline: false, latency: 0, uploadThroughput: -1, downloadThroughput });
  await limit(500_000);
  await page.goto(`${SITE}#pattern=glider`);
  await says(player, /Loading… [1-9]\d?%/);
  await limit(-1);
  await player.seesBoard(0, 5);
  assert.ok(await page.locator("#cover").isHidden());

  await page.evaluate(() => {
    document.getElementById("board").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await says(player, "The game has stopped");
  await page.getByRole("button", { name: "Reload" }).click();
  await player.seesBoard(0, 5);
  t.diagnostic(`first frame after ${await page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime)} ms`);
  // The renderer may have complained of its loss.
  player.errors.length = 0;
});

test("the page explains that WebGL2 is missing", async (t) => {
  const player = await newPlayer(t);
  await player.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await player.page.goto(SITE);
  await says(player, "needs WebGL2");
});

test("the page explains a failed download", async (t) => {
  for (const file of ["**/*.wasm", "**/page.js"]) {
    const player = await newPlayer(t);
    await player.page.route(file, (route) => route.abort());
    await player.page.goto(SITE);
    await says(player, "could not be downloaded");
    player.errors = player.errors.filter((error) => !error.includes("Failed to load resource"));
  }
});
