// The site, in Chromium. Its pictures are left in build-web/pictures.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { countPixels, decibelsBetween, launch, native, nativeHash, root, scratch, serve } from "./support.js";

const { address, asked } = await serve();
const browser = await launch();
after(() => browser.close());
const pictures = join(root, "build-web/pictures");
mkdirSync(pictures, { recursive: true });

async function visit(within, path, options = {}, own = browser) {
  const page = await own.newPage({ viewport: { width: 1000, height: 700 }, ...options });
  const faults = [];
  page.setDefaultTimeout(Number(process.env.SOOTLIGHT_TEST_PATIENCE ?? 4000) * 30);
  page.on("pageerror", (failure) => faults.push(failure.message));
  page.on("console", (message) => /GL_INVALID|WebGL: INVALID|Content Security/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(address).origin) || faults.push(request.url()));
  within.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(path, address).href);
  return page;
}

const showsHash = (page, hash) => page.waitForSelector(`#clock[title="hash ${hash}"]`);
const picture = (page, name) => page.locator("canvas").screenshot({ path: name && join(pictures, name + ".png") });
const linkTo = (text) => `#scene=torch&time=0.5&effect=${deflateSync(text).toString("base64url")}`;
const isGreen = (red, green) => green > red + 60;
const GREEN = "format = 1\n[particles p]\nrate = 200\nlife = 1\nspeed = 1\nspread = 40\ngravity = 0\nsize = 0.1\ncolor = #00ff00\n";

for (const [scene, time] of Object.entries({ explosion: 2, fire: 5, smoke: 8, flares: 4, hair: 3 })) {
  test(`${scene} has its native picture and hash`, async (within) => {
    const page = await visit(within, `#scene=${scene}&time=${time}`);
    await page.locator("#frame").evaluate(({ style }) => Object.assign(style, { position: "fixed", inset: 0, width: "480px", height: "270px", zIndex: 1, borderRadius: 0 }));
    await showsHash(page, nativeHash(scene, time));
    await page.waitForFunction(() => document.querySelector("canvas").width === 480);
    const own = join(pictures, scene + "-native.png");
    native("render", scene, "--time", time, "--size", "480x270", "--draw", "gl", "-o", own);
    const decibels = decibelsBetween(await picture(page, scene), readFileSync(own));
    within.diagnostic(`${decibels.toFixed(1)} dB`);
    assert.ok(decibels > 32, `${decibels} dB`);
  });
}

test("the cabin has its native hash, and only then is its model fetched", async (within) => {
  const isCabin = (path) => /cabin.*\.model/.test(path);
  assert.ok(!asked.some(isCabin));
  await showsHash(await visit(within, "#scene=cabin&time=1"), nativeHash("cabin", 1));
  assert.ok(asked.some(isCabin));
});

test("an effect that emits from a model has its native hash", async (within) => {
  await showsHash(await visit(within, "#scene=burning&time=0.5"), nativeHash("burning", 0.5));
});

test("an edit shows, a bad one names its line, and a link and a download carry the text", async (within) => {
  const page = await visit(within, "#scene=torch&time=1");
  await showsHash(page, nativeHash("torch", 1));
  await page.screenshot({ path: join(pictures, "page.png") });
  assert.equal(countPixels(await picture(page), isGreen), 0);

  await page.fill("#text", GREEN + "# Zoë's 火\n");
  await page.waitForFunction(() => location.hash.includes("effect=") && document.getElementById("frame").ariaBusy === "false");
  const edited = await picture(page);
  assert.ok(countPixels(edited, isGreen) > 500);

  const other = await visit(within, page.url());
  await showsHash(other, (await page.getAttribute("#clock", "title")).slice(5));
  assert.equal(await other.inputValue("#text"), GREEN + "# Zoë's 火\n");
  const [download] = await Promise.all([other.waitForEvent("download"), other.click("#download")]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  assert.equal(readFileSync(join(scratch, "torch.soot"), "utf8"), GREEN + "# Zoë's 火\n");

  await page.fill("#text", GREEN.replace("life", "lfie"));
  assert.match(await page.textContent("#remarks .error"), /^Line 4 unknown key 'lfie'; did you mean 'life'/);
  assert.equal(await page.textContent("#lines mark"), "4\n");
  assert.equal(decibelsBetween(await picture(page), edited), Infinity);
  await page.screenshot({ path: join(pictures, "bad-edit.png") });
});

test("the keyboard picks a scene, moves a slider, orbits and zooms", async (within) => {
  const page = await visit(within, "#scene=blank", { reducedMotion: "reduce" });
  await page.press('#gallery a[href="#scene=portal"]', "Enter");
  await page.waitForSelector("#file:text('portal.soot')");
  await page.goto(address + "#scene=portal&time=1");
  await showsHash(page, nativeHash("portal", 1));

  const name = await page.textContent("label[for=input0]");
  await page.press("#input0", "PageUp");
  const value = await page.inputValue("#input0");
  await showsHash(page, nativeHash("portal", 1, "--set", `${name}.value=${value}`));
  assert.match(await page.inputValue("#text"), new RegExp(`^value *= ${value}\\b`, "m"));

  for (const key of ["ArrowUp", "+"]) {
    const before = await picture(page);
    await page.press("canvas", key);
    for (let tries = 0; decibelsBetween(await picture(page), before) > 45; tries++) {
      assert.ok(tries < 100, `${key} does nothing`);
    }
  }
});

test("it runs, and fits a phone", async (within) => {
  const page = await visit(within, "#scene=portal", { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });
  await page.waitForFunction(() => parseFloat(document.getElementById("clock").textContent) > 0);
  await page.tap("#pause");
  await page.waitForSelector('#clock[title^="hash"]');
  await page.screenshot({ path: join(pictures, "phone.png") });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a link's text stays text", async (within) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await visit(within, linkTo(`format = 1\n[particles p]\nrate = ${markup}\n`));
  assert.ok((await page.textContent("#remarks .error")).includes(markup));
  assert.equal(await page.locator("main img").count(), 0);
});

test("what is too large, or damaged, is refused", async (within) => {
  const page = await visit(within, linkTo("#".repeat(3e6)));
  await page.waitForSelector("#notice:has-text('too large for a page')");
  await page.goto(address + linkTo(GREEN).slice(0, -20));
  await page.waitForSelector("#notice:has-text('damaged')");
  await page.goto(address + linkTo("format = 1\n[particles p]\nrate = 1000000\nlife = 15\nmax = 15000000\n"));
  await page.waitForSelector("#remarks:has-text('too large for a page')");
});

test("a lost context is reported, and it can start again", async (within) => {
  const page = await visit(within, linkTo(GREEN));
  await page.waitForSelector('#clock[title^="hash"]');
  const session = await browser.newBrowserCDPSession();
  await session.send("Browser.crashGpuProcess");
  await page.waitForSelector("#notice:has-text('lost its WebGL context')");
  await page.click("#again");
  await page.waitForSelector("#notice", { state: "hidden" });
  assert.equal(await page.inputValue("#text"), GREEN);
});

test("a browser with no WebGL2 is told so", async (within) => {
  const plain = await launch(["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"]);
  const page = await visit(within, "", {}, plain);
  within.after(() => plain.close());
  await page.waitForSelector("#notice:has-text('does not provide WebGL2')");
});

test("our fire burns in three.js", async (within) => {
  const page = await visit(within, "examples/three.html", { viewport: { width: 480, height: 320 } });
  const isFlame = (red, green, blue) => red > 240 && green > 180 && blue < 200;
  for (let tries = 0; countPixels(await page.screenshot({ path: join(pictures, "three.png") }), isFlame) < 300; tries++) {
    assert.ok(tries < 200, "there is no flame");
  }
});
