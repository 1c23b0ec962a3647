import { spellHash } from "./engine.js";
import type { Runtime } from "./runtime.js";

export type Vector = readonly [number, number, number];

/** Metres, with y up. The rotation is a quaternion: x, y, z and w. */
export interface Pose {
  position?: Vector;
  rotation?: readonly [number, number, number, number];
}

export interface PlayOptions extends Pose {
  /** Multiplies every length, speed and acceleration. */
  scale?: number;
  /** Its own seconds in one of the world's. */
  timeScale?: number;
  /** sRGB and alpha, from 0 to 1. */
  tint?: readonly [number, number, number, number];
  /** The seconds that it has already run. */
  prewarm?: number;
  /** Without one, each play looks different. */
  seed?: number;
}

const SHAPES = ["plane", "box", "sphere", "capsule"] as const;

export interface ColliderOptions extends Pose {
  /** A plane faces up, and is solid below. */
  shape: (typeof SHAPES)[number];
  /** A box's full size. Its y is the distance between a capsule's two centres. */
  extent?: Vector;
  radius?: number;
}

/** Its message names the file, the line and the cause, where there are such. */
export class SootlightError extends Error {
  override name = "SootlightError";
}

const OWN_IMAGE = /^[^=\n]*= (?!builtin:)(.*\.(png|jpe?g|tga|bmp|gif))$/gim;

function numbersOf(pose: Pose): number[] {
  return [...(pose.position ?? [0, 0, 0]), ...(pose.rotation ?? [0, 0, 0, 1])];
}

function pageAddress(): URL {
  return new URL(globalThis.location?.href ?? "file:///");
}

/** Effects, what they hit, and the wind that they share. Get one from `Sootlight.createWorld`. */
export class World {
  private own: number;

  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime, isScalar: boolean) {
    this.runtime = runtime;
    this.own = runtime.calls.world_create(isScalar);
    if (!this.own) {
      throw new SootlightError("Sootlight is out of memory");
    }
  }

  /** @internal */
  get address(): number {
    if (!this.own) {
      throw new SootlightError("this world has been destroyed");
    }
    return this.own;
  }

  /** @internal */
  check(ok: unknown): void {
    if (!ok) {
      throw new SootlightError(this.runtime.memory.text(this.runtime.calls.world_error(this.address)));
    }
  }

  /** Loads a .soot file, and the images that it names. */
  async fetch(url: string | URL): Promise<Asset> {
    const found = new URL(url, pageAddress());
    return this.load(await this.runtime.fetcher(found), found);
  }

  /** Loads an effect's text. Its images are found from `url`, which also names it in errors. */
  async load(text: string | Uint8Array, url: string | URL = "effect.soot"): Promise<Asset> {
    const { calls, memory } = this.runtime;
    const found = new URL(url, pageAddress());
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    const id = memory.lend([bytes, String(url)], (own, name) => calls.world_load(this.address, own, bytes.length, name));
    this.check(id);
    const asset = new Asset(this, id, String(url), found);
    try {
      await asset.fetchFiles();
    } catch (failure) {
      asset.remove();
      throw failure;
    }
    return asset;
  }

  addCollider(options: ColliderOptions): Body {
    const { calls, memory } = this.runtime;
    const numbers = [...numbersOf(options), ...(options.extent ?? [1, 1, 1]), options.radius ?? 1];
    const shape = SHAPES.indexOf(options.shape);
    const id = memory.lend([numbers], (own) => calls.world_add_collider(this.address, shape, own));
    this.check(id);
    return new Body(this, id);
  }

  /** Changes one of the world's parameters, as in `("world.wind", "2 0 0")`. */
  set(path: string, value: string | number): void {
    const { calls, memory } = this.runtime;
    this.check(memory.lend([path, String(value)], (own, text) => calls.set(this.address, 0n, own, text)) === 0);
  }

  /** Runs on by these seconds. After a stall it takes at most `maxSteps`, and 0 is no limit. */
  advance(seconds: number, maxSteps = 4): void {
    this.check(this.runtime.calls.world_advance(this.address, seconds, maxSteps) === 0);
  }

  step(): void {
    this.check(this.runtime.calls.world_step(this.address) === 0);
  }

  get time(): number {
    return this.runtime.calls.world_time(this.address);
  }

  get particleCount(): number {
    return this.runtime.calls.world_particles(this.address);
  }

  /** Of all simulated state. It is the same as in every other build of this version. */
  get hash(): string {
    return spellHash(this.runtime.calls.world_hash(this.address));
  }

  destroy(): void {
    this.runtime.calls.world_destroy(this.own);
    this.own = 0;
  }
}

/** Something in a world. */
export class Member {
  /** @internal */
  constructor(
    protected readonly world: World,
    protected readonly id: bigint,
  ) {}

  remove(): void {
    this.call((calls, world) => calls.discard(world, this.id));
  }

  /** @internal */
  protected call(
    work: (calls: Runtime["calls"], world: number, first: number, second: number, third: number) => number,
    ...values: (string | ArrayLike<number>)[]
  ): void {
    const { calls, memory } = this.world.runtime;
    const lent = (first = 0, second = 0, third = 0) => work(calls, this.world.address, first, second, third);
    this.world.check(memory.lend(values, lent) === 0);
  }
}

/** A collider, or an effect. */
export class Body extends Member {
  /** It gets there over the coming step, so that what it emits or pushes follows smoothly. */
  move(pose: Pose): void {
    this.call((calls, world, numbers) => calls.move(world, this.id, numbers), numbersOf(pose));
  }
}

/** One playing of an asset. It removes itself when it has nothing left to do. */
export class Effect extends Body {
  get isPlaying(): boolean {
    return this.world.runtime.calls.is_playing(this.world.address, this.id) !== 0;
  }

  /** Ends its births, and lets its particles run their course. */
  stop(): void {
    this.call((calls, world) => calls.stop(world, this.id));
  }

  trigger(name: string): void {
    this.call((calls, world, text) => calls.trigger(world, this.id, text), name);
  }

  setInput(name: string, value: number): void {
    this.call((calls, world, text) => calls.set_input(world, this.id, text, value), name);
  }
}

/** An effect that has been loaded, and can be played any number of times. */
export class Asset extends Member {
  /** @internal */
  constructor(
    world: World,
    id: bigint,
    private readonly name: string,
    private readonly url: URL,
  ) {
    super(world, id);
  }

  play(options: PlayOptions = {}): Effect {
    const { calls, memory } = this.world.runtime;
    const { scale = 1, timeScale = 1, prewarm = 0, tint = [1, 1, 1, 1], seed = 0 } = options;
    const numbers = [...numbersOf(options), scale, timeScale, prewarm, ...tint];
    const id = memory.lend([numbers], (own) => calls.asset_play(this.world.address, this.id, own, seed));
    this.world.check(id);
    return new Effect(this.world, id);
  }

  /** Changes a parameter at once, for all its effects. The promise is of any sprite that this needs. */
  set(path: string, value: string | number): Promise<void> {
    this.call((calls, world, own, text) => calls.set(world, this.id, own, text), path, String(value));
    return this.fetchFiles();
  }

  /** Gives a layer with `shape = mesh` its triangles: three numbers a vertex, and three indices each. */
  setSurface(layer: string, positions: ArrayLike<number>, indices: ArrayLike<number>): void {
    this.call(
      (calls, world, name, points, corners) =>
        calls.set_surface(world, this.id, name, points, positions.length / 3, corners, indices.length / 3),
      layer,
      Array.from(positions),
      new Uint8Array(Uint32Array.from(indices).buffer),
    );
  }

  /** @internal */
  async fetchFiles(): Promise<void> {
    const { runtime } = this.world;
    const lines: string[] = [];
    for (let at; (at = runtime.calls.asset_param(this.world.address, this.id, lines.length)); ) {
      lines.push(runtime.memory.text(at));
    }
    const text = lines.join("\n");
    const images = Array.from(text.matchAll(OWN_IMAGE), ([, name = ""]) => runtime.fetchImage(this.name, name, this.url));
    await Promise.all([...images, runtime.fetchFilesFor(text)]);
  }
}
