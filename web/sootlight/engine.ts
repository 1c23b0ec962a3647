// One running WebAssembly module: its memory, its WebGL, and the large files that it is given as an
// effect needs them.
import { Memory } from "./memory.js";
import { WebGL } from "./webgl.js";

/** What web/native/shared.c exports. */
export interface SharedCalls {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): number;
  release(address: number): void;
  awaits_file(name: number): number;
  supply_file(name: number, bytes: number, size: number): void;
}

export type Fetcher = (url: URL) => Promise<Uint8Array<ArrayBuffer>>;

export async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot fetch ${url.href}: ${response.status} ${response.statusText}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

// A renderer reads these once, when it is made.
const RENDERERS_OWN: [RegExp, string[]][] = [
  [/shading\s*=\s*(smoke|flame)/i, ["sprites/rolling.png", "sprites/wisps.png"]],
  [/\[\s*hair\s/i, ["sprites/hair_cards.png"]],
];

const DEFAULT_SPRITE = "sprites/dot.png";
const NO_SUCH_FILE = 44; // In WASI's numbering. Emscripten's own calls give it negated.

export function spellHash(hash: bigint): string {
  return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}

export class Engine<Calls extends SharedCalls> {
  readonly webgl = new WebGL(() => this.memory);
  memory!: Memory;
  calls!: Calls;

  /** Rises when renderers must be made anew, to take up files that they lacked. */
  generation = 0;

  /** Rises with any file, which a renderer may have looked for in vain. */
  arrivals = 0;

  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly assets: URL,
    readonly fetcher: Fetcher = fetchBytes,
  ) {}

  async start(module: URL, own: Record<string, (...numbers: number[]) => number> = {}): Promise<void> {
    const compiled = await WebAssembly.compile(await this.fetcher(module));
    const known: Record<string, unknown> = { ...this.webgl.imports(), ...own };

    // It has no files and no terminal, so every other call to the system fails.
    const imports: Record<string, Record<string, unknown>> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(compiled)) {
      (imports[from] ??= {})[name] = known[name] ?? (() => (from === "env" ? -NO_SUCH_FILE : NO_SUCH_FILE));
    }
    const instance = await WebAssembly.instantiate(compiled, imports as WebAssembly.Imports);
    this.calls = instance.exports as unknown as Calls;
    this.memory = new Memory(this.calls.memory, this.calls);
    this.calls._initialize();
  }

  /** Fetches the built-in sprites and models that these lines of an effect or a scene need. */
  async fetchFilesFor(text: string): Promise<void> {
    const named = text.replaceAll("\\", "/").match(/(sprites|models)\/[\w-]+\.(png|model)/g) ?? [];
    const implied = RENDERERS_OWN.flatMap(([sign, names]) => (sign.test(text) ? names : []));
    await Promise.all([...named, ...implied, DEFAULT_SPRITE].map((name) => this.fetchFile(name)));
  }

  private async fetchFile(name: string): Promise<void> {
    if (!this.memory.lend([name], this.calls.awaits_file)) {
      return;
    }
    const arrival =
      this.fetching.get(name) ??
      this.fetcher(new URL(name, this.assets))
        .then((bytes) => {
          const address = this.memory.store(bytes);
          this.memory.lend([name], (own) => this.calls.supply_file(own, address, bytes.length));
          this.arrivals++;
          this.generation += Number(RENDERERS_OWN.some(([, names]) => names.includes(name)));
        })
        .finally(() => this.fetching.delete(name));
    this.fetching.set(name, arrival);
    await arrival;
  }
}
