import { type Fetcher, fetchBytes } from "./engine.js";
import { Renderer } from "./renderer.js";
import { Runtime } from "./runtime.js";
import { World } from "./world.js";

export { type DrawOptions, Renderer } from "./renderer.js";
export { Asset, Body, Effect, SootlightError, World } from "./world.js";
export type { ColliderOptions, PlayOptions, Pose, Vector } from "./world.js";

export interface StartOptions {
  /** Where `sootlight.wasm` and `assets/` are served. By default they are beside this file. */
  folder?: string | URL;
  /** Reads a URL in place of `fetch`, as Node.js needs for files. */
  fetcher?: Fetcher;
}

/** The WebAssembly module. A page needs only one. */
export class Sootlight {
  private constructor(
    private readonly runtime: Runtime,
    private readonly assets: URL,
  ) {}

  static async start(options: StartOptions = {}): Promise<Sootlight> {
    const given = options.folder === undefined ? undefined : String(options.folder).replace(/\/?$/, "/");
    const folder = given ? new URL(given, globalThis.location?.href) : new URL(".", import.meta.url);
    const assets = new URL("assets/", folder);
    const runtime = new Runtime(assets, options.fetcher ?? fetchBytes);
    await runtime.begin(folder);
    return new Sootlight(runtime, assets);
  }

  /** The URL of one of our effects, such as `fire.soot`, for `World.fetch`. */
  builtIn(name: string): URL {
    return new URL(name, this.assets);
  }

  /** `scalar` leaves out the SIMD kernels, and gives the same results more slowly. */
  createWorld(options: { scalar?: boolean } = {}): World {
    return new World(this.runtime, options.scalar ?? false);
  }

  createRenderer(gl: WebGL2RenderingContext): Renderer {
    return new Renderer(this.runtime, gl);
  }
}
