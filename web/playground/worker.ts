// Simulates the scene, and draws it on the page's canvas.
import { Engine, type SharedCalls, spellHash } from "../sootlight/engine.js";
import { type Input, NO_WEBGL, type Opening, type Order, type Report } from "./messages.js";

/** What web/native/playground.c exports. */
interface PlaygroundCalls extends SharedCalls {
  last_error(): number;
  open_scene(name: number, places: number, text: number, keepsView: boolean): number;
  make_renderer(): number;
  scene_time(): number;
  scene_prewarm(): number;
  scene_particles(): number;
  scene_hash(): bigint;
  advance(seconds: number): number;
  restart(): void;
  fire_trigger(name: number): void;
  orbit(sideways: number, upward: number, notches: number): void;
  reset_view(): void;
  draw(width: number, height: number, interval: number): number;
  list_warnings(): number;
  list_triggers(): number;
  list_inputs(): number;
  set_input(name: number, value: number): number;
}

// Seconds. Past the first, a slow machine shows slow motion.
const LONGEST_FRAME = 0.1;
const SEEKING_SLICE = 0.25;

function report(what: Report): void {
  postMessage(what);
}

// The page ends the worker if it stays busy for too long.
function busily<Result>(work: () => Result): Result {
  report({ kind: "busy", isBusy: true });
  const result = work();
  report({ kind: "busy", isBusy: false });
  return result;
}

class Player {
  private size = [1, 1];
  private generation = -1;
  private isOpen = false;
  private isPaused = false;
  private isScheduled = false;
  private goal = 0; // The time that it is to catch up with before it is shown.
  private before?: number;

  constructor(
    private readonly engine: Engine<PlaygroundCalls>,
    private readonly gl: WebGL2RenderingContext,
  ) {}

  async obey(order: Order): Promise<void> {
    const { calls, memory } = this.engine;
    if (order.kind === "open") {
      await this.open(order, order.serial);
    } else if (order.kind === "size") {
      this.size = [order.width, order.height];
    } else if (order.kind === "pause") {
      this.isPaused = order.isPaused;
    } else if (!this.isOpen) {
      return;
    } else if (order.kind === "orbit") {
      calls.orbit(order.sideways, order.upward, order.notches);
    } else if (order.kind === "home") {
      calls.reset_view();
    } else if (order.kind === "trigger") {
      memory.lend([order.name], calls.fire_trigger);
    } else if (order.kind === "restart") {
      this.rewind(0);
    } else if (order.kind === "input") {
      this.setInput(order.name, order.value);
    }
    this.schedule();
  }

  private lines(address: number): string[] {
    return this.engine.memory.text(address).split("\n").filter(Boolean);
  }

  private failure(): string {
    return this.engine.memory.text(this.engine.calls.last_error());
  }

  private rewind(goal: number): void {
    this.engine.calls.restart();
    this.goal = goal;
  }

  // While it is paused, a change shows in the same moment.
  private setInput(name: string, value: string): void {
    const { calls, memory } = this.engine;
    const text = memory.lend([name, value], calls.set_input);
    if (text) {
      report({ kind: "text", text: memory.text(text) });
    }
    if (this.isPaused) {
      this.rewind(Math.max(calls.scene_time(), this.goal));
    }
  }

  private async open(what: Opening, serial: number): Promise<void> {
    const { calls, memory } = this.engine;
    try {
      await this.engine.fetchFilesFor([what.sceneText, what.text, what.others, "sprites/ground.png"].join("\n"));
    } catch (failure) {
      return report({ kind: "refused", serial, reason: (failure as Error).message });
    }
    const present = this.isOpen && what.keepsView ? Math.max(calls.scene_time(), this.goal) : undefined;
    const values = [what.scene, what.places.join("|"), what.text];
    const keepsView = what.keepsView && this.isOpen;
    const opens = (name: number, places: number, text: number) => calls.open_scene(name, places, text, keepsView);
    if (!busily(() => this.engine.webgl.within(this.gl, () => memory.lend(values, opens)))) {
      return report({ kind: "refused", serial, reason: this.failure() });
    }

    this.isOpen = true;
    this.goal = what.pausedAt ?? (this.isPaused ? present : undefined) ?? calls.scene_prewarm();
    const inputs = this.lines(calls.list_inputs()).map((line): Input => {
      const [name = "", value, low, high, ...help] = line.split(" ");
      return { name, value: Number(value), low: Number(low), high: Number(high), help: help.join(" ") };
    });
    const warnings = this.lines(calls.list_warnings());
    report({ kind: "opened", serial, inputs, warnings, triggers: this.lines(calls.list_triggers()) });
  }

  private schedule(): void {
    if (!this.isScheduled && this.isOpen) {
      this.isScheduled = true;
      requestAnimationFrame((now) => {
        this.isScheduled = false;
        busily(() => this.engine.webgl.within(this.gl, () => this.showFrame(now / 1000)));
      });
    }
  }

  // Returns whether there was memory for it.
  private runTo(goal: number, seconds: number): boolean {
    const { calls } = this.engine;
    const deadline = performance.now() + 1000 * seconds;
    while (calls.scene_time() < goal - 1e-9 && performance.now() < deadline) {
      if (!calls.advance(goal - calls.scene_time())) {
        return false;
      }
    }
    return true;
  }

  private draw(interval: number): boolean {
    const { calls, generation } = this.engine;
    const [width = 1, height = 1] = this.size;
    if (this.gl.canvas.width !== width || this.gl.canvas.height !== height) {
      Object.assign(this.gl.canvas, { width, height });
    }
    const isMade = this.generation === generation || calls.make_renderer();
    this.generation = generation;
    return Boolean(isMade && calls.draw(width, height, interval));
  }

  private showFrame(now: number): void {
    const { calls } = this.engine;
    const seeks = calls.scene_time() < this.goal - 1e-9;
    const interval = this.isPaused || seeks ? 0 : Math.max(now - (this.before ?? now), 1e-3);
    const goal = seeks ? this.goal : calls.scene_time() + Math.min(interval, LONGEST_FRAME);
    const ok = this.runTo(goal, seeks ? SEEKING_SLICE : LONGEST_FRAME);
    const hasArrived = calls.scene_time() >= this.goal - 1e-9;
    if (!ok || (hasArrived && !this.draw(interval))) {
      this.isOpen = false;
      if (!this.gl.isContextLost()) {
        report({ kind: "stopped", reason: this.failure(), canRetry: true });
      }
      return;
    }

    const isStill = this.isPaused && hasArrived;
    this.before = interval > 0 ? now : undefined;
    const hash = isStill ? spellHash(calls.scene_hash()) : undefined;
    report({ kind: "drawn", time: calls.scene_time(), particles: calls.scene_particles(), hash });
    if (!isStill) {
      this.schedule();
    }
  }
}

async function start(canvas: OffscreenCanvas, site: string): Promise<Player | undefined> {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl?.getExtension("EXT_color_buffer_float")) {
    const reason = gl ? "This browser's WebGL2 lacks EXT_color_buffer_float, which Sootlight needs." : NO_WEBGL;
    report({ kind: "stopped", reason, canRetry: false });
    return undefined;
  }
  canvas.addEventListener("webglcontextlost", () =>
    report({ kind: "stopped", reason: "The browser has lost its WebGL context. Your text is safe.", canRetry: true }),
  );
  const engine = new Engine<PlaygroundCalls>(new URL("assets/", site));
  await engine.start(new URL("playground/playground.wasm", site));
  return new Player(engine, gl);
}

// Orders are obeyed in turn, though some wait for files.
let player: Player | undefined;
let queue = Promise.resolve();
addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  queue = queue
    .then(async () => {
      player = order.kind === "start" ? await start(order.canvas, order.site) : player;
      await player?.obey(order);
    })
    .catch((failure: Error) => report({ kind: "stopped", reason: failure.message, canRetry: true }));
});
