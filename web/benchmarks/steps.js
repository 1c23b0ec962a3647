// The mean step of each effect over a plane, from 2 to 5 s. Each figure is the median of the rounds.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { native, scratch, startLibrary } from "../tests/support.js";

const [WARM_SECONDS, STEPS, ROUNDS] = [2, 180, 5];
const sootlight = await startLibrary();
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function nativeMilliseconds(name) {
  writeFileSync(join(scratch, "one.scene"), `format = 1\n[object ground]\nshape = plane\n[place one]\neffect = builtin:${name}.soot\n`);
  const options = `--no-render --threads 1 --simd sse2 --runs 1 --warmup ${WARM_SECONDS} --frames ${STEPS} --json report.json`;
  native("bench", "one.scene", ...options.split(" "));
  return JSON.parse(readFileSync(join(scratch, "report.json"), "utf8")).scenes[0].stages_ms.simulate;
}

async function webMilliseconds(name) {
  const world = sootlight.createWorld();
  world.addCollider({ shape: "plane" });
  (await world.fetch(sootlight.builtIn(name + ".soot"))).play();
  world.advance(WARM_SECONDS, 0);
  const start = performance.now();
  for (let step = 0; step < STEPS; step++) {
    world.step();
  }
  const milliseconds = (performance.now() - start) / STEPS;
  world.destroy();
  return milliseconds;
}

console.log("Milliseconds in WebAssembly, over those with SSE2");
for (const name of ["fountain", "explosion", "fire", "smoke", "hair"]) {
  const [own, web] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    own.push(nativeMilliseconds(name));
    web.push(await webMilliseconds(name));
  }
  console.log(`${name.padEnd(10)} ${median(web).toFixed(3)} / ${median(own).toFixed(3)} = ${median(web.map((each, i) => each / own[i])).toFixed(2)}`);
}
