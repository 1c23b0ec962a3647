import type { SharedCalls } from "./engine.js";

/** What web/native/library.c exports. A result of 0 is success, and an address or an id of 0 failure. */
export interface LibraryCalls extends SharedCalls {
  world_create(isScalar: boolean): number;
  world_destroy(world: number): void;
  world_error(world: number): number;
  world_advance(world: number, seconds: number, maxSteps: number): number;
  world_step(world: number): number;
  world_hash(world: number): bigint;
  world_time(world: number): number;
  world_particles(world: number): number;
  world_load(world: number, text: number, length: number, name: number): bigint;
  world_add_collider(world: number, shape: number, numbers: number): bigint;
  asset_param(world: number, asset: bigint, index: number): number;
  asset_play(world: number, asset: bigint, numbers: number, seed: number): bigint;
  set(world: number, owner: bigint, path: number, value: number): number;
  set_surface(
    world: number,
    owner: bigint,
    layer: number,
    vertices: number,
    vertexCount: number,
    indices: number,
    triangleCount: number,
  ): number;
  set_input(world: number, owner: bigint, name: number, value: number): number;
  move(world: number, id: bigint, pose: number): number;
  trigger(world: number, effect: bigint, name: number): number;
  stop(world: number, effect: bigint): number;
  discard(world: number, id: bigint): number;
  is_playing(world: number, effect: bigint): number;
  renderer_create(): number;
  renderer_destroy(renderer: number): void;
  renderer_forget(renderer: number): void;
  renderer_error(renderer: number): number;
  renderer_draw(
    renderer: number,
    world: number,
    numbers: number,
    output: number,
    quality: number,
    depthTexture: number,
  ): number;
}
