// The built-in scenes, from the same files as the program has.
import { fetchBytes } from "../sootlight/engine.js";

export interface Listed {
  name: string;
  about: string;
}

export interface Scene {
  name: string;
  sceneText: string;
  /** Of its first effect, which is the one that the page edits. */
  file: string;
  text: string;
  places: string[];
  others: string;
}

async function fetchAsset(name: string): Promise<string> {
  return new TextDecoder().decode(await fetchBytes(new URL("assets/" + name, document.baseURI)));
}

// These files are our own, and so are written plainly.
function sectionsWith(text: string, kind: string, key: string): [string, string][] {
  const pattern = new RegExp(`^\\[${kind} (\\w+)\\][^[]*?^${key} *= *(.*)$`, "gm");
  return Array.from(text.matchAll(pattern), ([, name = "", value = ""]) => [name, value]);
}

export async function listScenes(): Promise<Listed[]> {
  return sectionsWith(await fetchAsset("catalog.txt"), "scene", "about").map(([name, about]) => ({ name, about }));
}

export async function fetchScene(name: string): Promise<Scene> {
  const sceneText = await fetchAsset(name + ".scene");
  const placed = sectionsWith(sceneText, "place", "effect");
  const files = [...new Set(placed.map(([, file]) => file))];
  const [text = "", ...others] = await Promise.all(files.map(fetchAsset));
  const file = files[0] ?? "";
  const places = placed.filter(([, own]) => own === file).map(([place]) => place);
  return { name, sceneText, file, text, places, others: others.join("\n") };
}
