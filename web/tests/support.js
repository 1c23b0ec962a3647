// The built site on a server of our own, Chromium, and the native program to compare with.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const site = join(root, "dist/web");
export const scratch = mkdtempSync(join(tmpdir(), "sootlight-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function native(...words) {
  return execFileSync(process.env.SOOTLIGHT ?? join(root, "build/sootlight"), words.map(String), { cwd: scratch, encoding: "utf8", stdio: "pipe" });
}

export function nativeHash(scene, time, ...words) {
  return JSON.parse(native("sim", scene, "--time", time, "--json", ...words)).hash;
}

export async function startLibrary() {
  const { Sootlight } = await import(join(site, "sootlight/index.js"));
  return Sootlight.start({ fetcher: (url) => readFile(url) });
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

// It is served from a folder, as a project's pages usually are.
export async function serve() {
  const asked = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/^\/folder\/?/, "") || "index.html";
    asked.push(path);
    const body = await readFile(join(site, path)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return { address: `http://127.0.0.1:${server.address().port}/folder/`, asked };
}

export function launch(args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
}

export function decibelsBetween(firstFile, secondFile) {
  const [first, second] = [firstFile, secondFile].map((file) => PNG.sync.read(file).data);
  if (first.length !== second.length) {
    throw new Error("the pictures' sizes differ");
  }
  const squares = first.reduce((sum, byte, i) => sum + (byte - second[i]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * 0.75 * first.length) / squares);
}

export function countPixels(file, passes) {
  const { data } = PNG.sync.read(file);
  return data.filter((red, i) => i % 4 === 0 && passes(red, data[i + 1], data[i + 2])).length;
}
