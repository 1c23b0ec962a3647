import type { Runtime } from "./runtime.js";
import { SootlightError, type Vector, type World } from "./world.js";

const OUTPUTS = ["auto", "linear", "display"] as const;
const QUALITIES = ["high", "medium", "low"] as const;

/** Light is linear RGB, where 1 makes a white surface white. */
export interface DrawOptions {
  /** Sixteen numbers each, column by column. */
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** Toward it. */
  sun?: Vector;
  sunLight?: Vector;
  ambientLight?: Vector;
  /** `auto` is linear into a floating-point framebuffer, and through a filmic curve to sRGB otherwise. */
  output?: (typeof OUTPUTS)[number];
  exposure?: number;
  quality?: (typeof QUALITIES)[number];
  /** One that covers the viewport. Without it, the framebuffer's own depth is copied. */
  depthTexture?: WebGLTexture;
}

/** Draws into one WebGL2 context, and leaves its state as it was. Get one from `Sootlight.createRenderer`. */
export class Renderer {
  private address = 0;
  private generation = -1;
  private arrivals = 0;
  private isDestroyed = false;

  // The context's objects go with it, so the next draw makes them anew.
  private readonly noteLoss = () => (this.generation = -1);

  /** @internal */
  constructor(
    private readonly runtime: Runtime,
    private readonly gl: WebGL2RenderingContext,
  ) {
    if (!gl.getExtension("EXT_color_buffer_float") && !gl.isContextLost()) {
      throw new SootlightError("Sootlight needs WebGL2 with EXT_color_buffer_float");
    }
    gl.canvas.addEventListener("webglcontextlost", this.noteLoss);
  }

  /** Draws over the present framebuffer and viewport. Call it after your own solid things. */
  draw(world: World, options: DrawOptions): void {
    const { calls, memory, webgl } = this.runtime;
    if (this.isDestroyed || world.runtime !== this.runtime) {
      throw new SootlightError("this renderer has been destroyed, or is another Sootlight's");
    }
    if (options.view.length !== 16 || options.projection.length !== 16) {
      throw new SootlightError("view and projection need sixteen numbers each");
    }
    if (this.gl.isContextLost()) {
      return;
    }

    const { sun = [0, 1, 0], sunLight = [1, 1, 1], ambientLight = [0.2, 0.2, 0.2], exposure = 1 } = options;
    const numbers = [...Array.from(options.view), ...Array.from(options.projection)];
    numbers.push(...sun, ...sunLight, ...ambientLight, exposure);
    const output = OUTPUTS.indexOf(options.output ?? "auto");
    const quality = QUALITIES.indexOf(options.quality ?? "high");
    const depth = webgl.names.of(options.depthTexture ?? null);
    const result = webgl.within(this.gl, () => {
      this.catchUp();
      return memory.lend([numbers], (own) => calls.renderer_draw(this.address, world.address, own, output, quality, depth));
    });
    if (result !== 0 && !this.gl.isContextLost()) {
      throw new SootlightError(memory.text(calls.renderer_error(this.address)));
    }
  }

  destroy(): void {
    this.gl.canvas.removeEventListener("webglcontextlost", this.noteLoss);
    this.runtime.webgl.within(this.gl, () => this.runtime.calls.renderer_destroy(this.address));
    this.address = 0;
    this.isDestroyed = true;
  }

  private catchUp(): void {
    const { calls, generation, arrivals } = this.runtime;
    if (this.generation !== generation) {
      calls.renderer_destroy(this.address);
      this.address = calls.renderer_create();
    } else if (this.arrivals !== arrivals) {
      calls.renderer_forget(this.address);
    }
    this.generation = generation;
    this.arrivals = arrivals;
  }
}
