// What a link carries, after its #, so that no server ever sees it.

export const MAX_TEXT_BYTES = 64 * 1024;
export const TOO_LARGE = `This effect is too large for a page, which takes up to ${MAX_TEXT_BYTES / 1024} KiB of text.`;
const LATEST_TIME = 120;

export interface Link {
  scene?: string;
  /** The effect's text, if it has been edited. */
  text?: string;
  pausedAt?: number;
}

async function pass(bytes: Uint8Array<ArrayBuffer>, through: GenericTransformStream, limit: number): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<Uint8Array>(through).getReader();
  const all: number[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (all.length + next.value.length > limit) {
      await reader.cancel();
      throw new RangeError(TOO_LARGE);
    }
    next.value.forEach((byte) => all.push(byte));
  }
  return Uint8Array.from(all);
}

export async function writeLink({ scene = "", text, pausedAt }: Link): Promise<string> {
  const parts = new URLSearchParams({ scene });
  if (pausedAt !== undefined) {
    parts.set("time", String(Number(Math.min(pausedAt, LATEST_TIME).toFixed(4))));
  }
  if (text !== undefined) {
    const packed = await pass(new TextEncoder().encode(text), new CompressionStream("deflate"), Infinity);
    const letters = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
    parts.set("effect", letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return "#" + parts.toString();
}

/** Its errors are for the reader of the page. */
export async function readLink(hash: string): Promise<Link> {
  const parts = new URLSearchParams(hash.slice(1));
  const time = Number(parts.get("time") ?? NaN);
  const link: Link = { scene: parts.get("scene") ?? undefined, pausedAt: time >= 0 ? Math.min(time, LATEST_TIME) : undefined };
  const letters = parts.get("effect");
  if (letters === null) {
    return link;
  }
  try {
    const packed = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    return { ...link, text: new TextDecoder().decode(await pass(packed, new DecompressionStream("deflate"), MAX_TEXT_BYTES)) };
  } catch (failure) {
    throw failure instanceof RangeError ? failure : new Error("This link's effect is damaged. It may have been cut short.");
  }
}
