// Playing in the browser, with mouse, keys and fingers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, native, newPlayer } from "./support.js";

test("a first visit runs, takes keys without a click, and is painted, stepped, run and found again", async (t) => {
  const player = await newPlayer(t);
  const { page } = player;
  await player.visit();
  await player.seesTitle(" · running · Lifeboat");
  await player.press("Shift+Delete");
  await player.seesBoard(0, 0);

  await page.evaluate(() => (location.hash = "rle=o!"));
  await player.seesBoard(0, 1);
  await player.press("Shift+Delete");
  await player.seesBoard(0, 0);
  // The view is now that of one fitted cell: 28 pixels a cell.
  const [row, column] = [{ x: 310, y: 296, width: 20, height: 8 }, { x: 344, y: 264, width: 8, height: 16 }];
  assert.equal(await player.livePixels(row), 0);
  await page.mouse.move(320, 300);
  await page.mouse.down();
  await page.mouse.move(376, 300, { steps: 2 });
  await page.mouse.up();
  await page.mouse.move(600, 150);
  await player.seesBoard(0, 3);
  assert.ok((await player.livePixels(row)) > 0 && (await player.livePixels(column)) === 0);

  await player.press("n");
  await player.seesBoard(1, 3);
  assert.ok((await player.livePixels(column)) > 0);
  await player.press("Space");
  await player.seesTitle(" · running · ");
  await player.press("Space");
  await player.seesTitle(" · population 3 · ");
  const title = await page.title();
  assert.ok(Number(title.match(/generation (\d+)/)[1]) > 1, title);

  await page.reload();
  await player.seesTitle(title);
  await player.press("r");
  await player.seesBoard(0, 3);
  assert.ok((await player.livePixels(row)) > 0, "the view comes back too");
});

test("the game takes its own keys and buttons, leaves the browser's, and fills the window", async (t) => {
  const player = await newPlayer(t, { deviceScaleFactor: 2, viewport: { width: 500, height: 400 } });
  const { page } = player;
  await player.visit(`${SITE}#pattern=glider`);
  await page.evaluate(() => {
    for (const type of ["keydown", "contextmenu", "wheel"]) addEventListener(type, (event) => (window.last = event));
  });
  const wasTaken = () => page.evaluate(() => window.last.defaultPrevented);
  const keys = { F5: false, "Control+r": false, "Control+l": false, F12: false, "Control+=": false };
  for (const [key, taken] of Object.entries({ ...keys, ArrowDown: true, "Control+z": true, Space: true })) {
    await page.keyboard.press(key);
    assert.equal(await wasTaken(), taken, key);
  }
  await page.mouse.click(250, 150, { button: "right" });
  assert.ok(await wasTaken(), "the context menu");
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => window.last.type === "wheel");
  assert.ok(await wasTaken(), "the wheel");

  await page.setViewportSize({ width: 420, height: 360 });
  await page.waitForFunction(() => {
    const board = document.getElementById("board");
    return board.clientWidth === 420 && board.clientHeight === 360 && board.width === 840;
  });
});

test("on a phone one finger paints, and two pinch without leaving a cell", async (t) => {
  const player = await newPlayer(t, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await player.visit(`${SITE}#pattern=block`);
  await player.seesBoard(0, 4);
  const middle = { x: 45, y: 220, width: 300, height: 300 };
  const before = await player.livePixels(middle);
  await player.touch([[60, 370], [100, 370], [130, 370]], [[330, 370], [290, 370], [260, 370]]);
  const after = await player.livePixels(middle);
  assert.ok(after > 0 && after < before / 2, `${before} pixels, then ${after}`);
  await player.seesBoard(0, 4);
  await player.touch([[100, 250]]);
  await player.seesBoard(0, 5);
});

test("a seeded soup reaches the native program's population, and a far jump leaves the page responsive", async (t) => {
  const soup = native(["soup", "--size", "96x96", "--seed", "8"]);
  const population = (generations) => JSON.parse(native(["run", "-", "-g", generations, "--json"], soup)).population;
  const player = await newPlayer(t);
  await player.visit(`${SITE}#rle=${encodeURIComponent(soup)}`);
  for (const generation of [300, 2 ** 40]) {
    await player.command("Go to generation");
    await player.answer(String(generation));
    await player.seesBoard(generation, population(String(generation)));
  }

  // This rule grows without end and without order, so the jump never arrives. Keys must get through all the same.
  await player.page.evaluate(() => (location.hash = "rle=x=0,y=0,rule=B2/S%0A2o$o2bo$b3o!"));
  await player.seesBoard(0, 7);
  await player.command("Go to generation");
  await player.answer("2^40");
  await player.page.waitForFunction(() => / generation [1-9]/.test(document.title));
  await player.press("r");
  await player.seesBoard(0, 7);
});

test("a soup search leaves the page responsive", async (t) => {
  const player = await newPlayer(t);
  await player.visit(`${SITE}#pattern=glider`);
  await player.command("Soups");
  await player.page.mouse.click(530, 212);
  // The gallery's thumbnails have the colour of live cells.
  const gallery = { x: 476, y: 280, width: 60, height: 200 };
  for (let tries = 0; (await player.livePixels(gallery)) === 0; tries++) assert.ok(tries < 100, "no find is shown");
  await player.press("n");
  await player.seesBoard(1, 5);
});
