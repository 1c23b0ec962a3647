// The library's module, with the images that users' effects name.
import type { LibraryCalls } from "./calls.js";
import { Engine } from "./engine.js";

export class Runtime extends Engine<LibraryCalls> {
  private readonly images = new Map<string, { address: number; size: number }>();

  async begin(folder: URL): Promise<void> {
    await this.start(new URL("sootlight.wasm", folder), {
      find_fetched_image: (asset = 0, name = 0, size = 0) => {
        const image = this.images.get(`${this.memory.text(asset)}\n${this.memory.text(name)}`);
        this.memory.integers(size, 1)[0] = image?.size ?? 0;
        return image?.address ?? 0;
      },
    });
  }

  /** `name` is as the asset spells it, and is found from `base`. */
  async fetchImage(asset: string, name: string, base: URL): Promise<void> {
    const key = `${asset}\n${name}`;
    if (!this.images.has(key)) {
      const path = name.split(/[/\\]/).map(encodeURIComponent).join("/");
      const bytes = await this.fetcher(new URL(path, base));
      this.images.set(key, { address: this.memory.store(bytes), size: bytes.length });
      this.arrivals++;
    }
  }
}
