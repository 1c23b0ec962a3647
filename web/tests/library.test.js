// The ES module, with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { nativeHash, root, scratch, site, startLibrary } from "./support.js";

const FIRST_PLACEMENTS_SEED = 0xffffffff;
const sootlight = await startLibrary();

// Only a scene reads a `shape_file`. The playground's tests have one.
const assets = join(site, "sootlight/assets");
const standsAlone = (name) => name.endsWith(".soot") && !/^shape_file/m.test(readFileSync(join(assets, name), "utf8"));

for (const file of readdirSync(assets).filter(standsAlone)) {
  test(`${file} has the native hash`, async () => {
    writeFileSync(join(scratch, "one.scene"), `format = 1\n[world]\ngust = 2\n[place one]\neffect = builtin:${file}\n`);
    for (const scalar of [false, true]) {
      const world = sootlight.createWorld({ scalar });
      world.set("world.gust", 2);
      (await world.fetch(sootlight.builtIn(file))).play({ seed: FIRST_PLACEMENTS_SEED });
      const time = scalar ? 0.1 : 0.5;
      world.advance(time, 0);
      assert.equal(world.hash, nativeHash("one.scene", time));
      world.destroy();
    }
  });
}

test("a layer emits from the caller's mesh", async () => {
  const world = sootlight.createWorld();
  const asset = await world.load("format = 1\n[particles p]\nshape = mesh\nburst = 7");
  const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  assert.throws(() => asset.setSurface("p", triangle, [0, 1, 3]), { name: "SootlightError" });
  asset.setSurface("p", triangle, [0, 1, 2]);
  asset.play();
  world.step();
  assert.equal(world.particleCount, 7);
});

test("an error names the file, the line and the cause", async () => {
  const world = sootlight.createWorld();
  await assert.rejects(world.load("format = 1\n[particles p]\nlfie = 2\n", "mine.soot"), /mine.soot:3: .*did you mean 'life'/);
  world.destroy();
  assert.throws(() => world.step(), /destroyed/);
});

test("the code is under 3 MB gzipped, and the example under 40 lines", () => {
  const code = readdirSync(site, { recursive: true }).filter((name) => /\.(js|wasm|html|css)$/.test(name));
  assert.ok(code.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0) < 3e6);
  assert.ok(readFileSync(join(site, "examples/fire.js"), "utf8").split("\n").length < 40);
});

test("what npm packs can be installed, type-checked and run", () => {
  const run = (program, ...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
  const packed = run("npm", "pack", "--silent", join(site, "sootlight")).trim();
  writeFileSync(join(scratch, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", "./" + packed);
  writeFileSync(
    join(scratch, "user.ts"),
    `import { Sootlight } from "sootlight";
     // @ts-expect-error: Node's types are not installed.
     import { readFile } from "node:fs/promises";
     const sootlight = await Sootlight.start({ fetcher: readFile });
     const world = sootlight.createWorld();
     (await world.load("format = 1\\n[particles p]\\nburst = 12\\nlife = 1")).play({ position: [1, 2, 3] });
     world.step();
     console.log(world.particleCount.toFixed());`,
  );
  run(join(root, "web/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "user.ts");
  assert.equal(run(process.execPath, "user.js"), "12\n");
});
