// The canvas, the worker behind it, and the ways to turn the view.
import { make } from "./dom.js";
import { NO_WEBGL, type Order, type Report } from "./messages.js";

const RADIANS_PER_PIXEL = 0.005;
const RADIANS_PER_KEY = 0.08;
const NOTCHES_PER_DOUBLING = 5.4;
const MOST_PIXELS_ACROSS = 1920;
const PATIENCE_SECONDS = 20;

export class Picture {
  private readonly canvas = make("canvas", {
    tabIndex: 0,
    role: "img",
    ariaLabel: "The running effect. Drag or use the arrow keys to orbit, and the wheel or plus and minus to zoom.",
  });
  private readonly sizer = new ResizeObserver(() => this.sendSize());
  private readonly pointers = new Map<number, [number, number]>();
  private worker?: Worker;
  private watchdog?: number;

  constructor(
    frame: HTMLElement,
    private readonly hear: (what: Report) => void,
  ) {
    frame.prepend(this.canvas);
    if (!this.canvas.transferControlToOffscreen) {
      queueMicrotask(() => hear({ kind: "stopped", reason: NO_WEBGL, canRetry: false }));
      return;
    }
    const canvas = this.canvas.transferControlToOffscreen();
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => this.take(data);
    this.worker.onerror = (event) => this.take({ kind: "stopped", reason: event.message ?? "The player could not start.", canRetry: true });
    this.worker.postMessage({ kind: "start", canvas, site: document.baseURI } satisfies Order, [canvas]);
    this.sendSize();
    this.sizer.observe(this.canvas);
    this.listen();
  }

  get isRunning(): boolean {
    return this.worker !== undefined;
  }

  send(order: Order): void {
    this.worker?.postMessage(order);
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    clearTimeout(this.watchdog);
    this.sizer.disconnect();
    this.canvas.remove();
  }

  private take(what: Report): void {
    if (what.kind === "busy") {
      const reason = `This effect is too large for a page: one step took over ${PATIENCE_SECONDS} seconds.`;
      const giveUp = () => this.take({ kind: "stopped", reason, canRetry: true });
      clearTimeout(this.watchdog);
      this.watchdog = what.isBusy ? setTimeout(giveUp, 1000 * PATIENCE_SECONDS) : undefined;
    } else if (what.kind === "stopped") {
      this.close();
    }
    this.hear(what);
  }

  private sendSize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const scale = Math.min(devicePixelRatio, MOST_PIXELS_ACROSS / Math.max(clientWidth, 1));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * scale), 1));
    this.send({ kind: "size", width: width ?? 1, height: height ?? 1 });
  }

  private orbit(sideways: number, upward: number, notches: number): void {
    this.send({ kind: "orbit", sideways, upward, notches });
  }

  // One finger orbits, and two zoom.
  private movePointer({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const from = this.pointers.get(pointerId);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (!from) {
      return;
    }
    if (other) {
      const spans = [from, [x, y]].map(([a = 0, b = 0]) => Math.hypot(a - other[0], b - other[1]) + 1);
      this.orbit(0, 0, NOTCHES_PER_DOUBLING * Math.log2((spans[1] ?? 1) / (spans[0] ?? 1)));
    } else {
      this.orbit(RADIANS_PER_PIXEL * (x - from[0]), RADIANS_PER_PIXEL * (from[1] - y), 0);
    }
    this.pointers.set(pointerId, [x, y]);
  }

  private pressKey(event: KeyboardEvent): void {
    const is = (...keys: string[]) => Number(keys.includes(event.key));
    const sideways = is("ArrowRight") - is("ArrowLeft");
    const upward = is("ArrowUp") - is("ArrowDown");
    const notches = is("+", "=") - is("-");
    if ((sideways || upward || notches) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.orbit(RADIANS_PER_KEY * sideways, RADIANS_PER_KEY * upward, notches);
    }
  }

  private listen(): void {
    const { canvas } = this;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    };
    canvas.onpointermove = (event) => this.movePointer(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    canvas.onkeydown = (event) => this.pressKey(event);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.orbit(0, 0, -Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 40, 1));
    };
  }
}
