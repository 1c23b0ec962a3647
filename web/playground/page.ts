// Ties the gallery, the picture, the sliders, the text and the address together.
import { byId, make } from "./dom.js";
import { onEdit, readText, remark, writeText } from "./editor.js";
import { type Link, MAX_TEXT_BYTES, readLink, TOO_LARGE, writeLink } from "./link.js";
import type { Input, Report } from "./messages.js";
import { Picture } from "./picture.js";
import { fetchScene, type Listed, listScenes, type Scene } from "./scenes.js";

const TYPING_MILLISECONDS = 300;

let listed: Listed[] = [];
let scene: Scene | undefined;
let picture: Picture | undefined;
let serial = 0; // Of the latest opening. Answers to earlier ones are out of date.
let shownScene = "";
let isPaused = false;
let time = 0;
let typing: number | undefined;
let isTextShown = false; // The picture is of the text as it now is.

function notify(message: string, canRetry = false): void {
  byId("notice").hidden = !message;
  byId("notice").children[0]?.replaceChildren(message);
  byId("again").hidden = !canRetry;
}

function pause(next: boolean): void {
  isPaused = next;
  byId("pause").textContent = isPaused ? "Play" : "Pause";
  picture?.send({ kind: "pause", isPaused });
}

function isTooLarge(text: string): boolean {
  return new TextEncoder().encode(text).length > MAX_TEXT_BYTES;
}

// The address always holds the edits, so that reloading or going back loses nothing.
async function updateAddress(): Promise<void> {
  const text = readText();
  const own = scene;
  const hash = await writeLink({ scene: own?.name, text: text === own?.text ? undefined : text, pausedAt: isPaused ? time : undefined });
  if (own === scene && text === readText() && !isTooLarge(text)) {
    history.replaceState(null, "", hash);
  }
}

function open(pausedAt?: number): void {
  const text = readText();
  if (!scene) {
    return;
  }
  if (isTooLarge(text)) {
    return remark(scene.file, [TOO_LARGE], true);
  }
  if (!picture?.isRunning) {
    notify("Loading…");
    picture = new Picture(byId("frame"), hear);
    picture.send({ kind: "pause", isPaused });
    shownScene = "";
  }
  byId("frame").ariaBusy = "true";
  picture.send({ kind: "open", serial: ++serial, ...scene, scene: scene.name, text, keepsView: shownScene === scene.name, pausedAt });
}

function showInputs(inputs: Input[]): void {
  byId("inputs").replaceChildren(
    ...inputs.flatMap(({ name, value, low, high, help }, i) => {
      const shown = make("output", { ariaLive: "off" }, String(value));
      const slider = make("input", { id: `input${i}`, type: "range", step: "0.01" });
      Object.assign(slider, { min: Math.min(low, value), max: Math.max(high, value), value });
      slider.oninput = () => {
        shown.value = slider.value;
        picture?.send({ kind: "input", name, value: slider.value });
      };
      slider.onchange = () => setTimeout(updateAddress, TYPING_MILLISECONDS);
      return [make("label", { htmlFor: slider.id }, name), slider, shown, make("small", {}, help)];
    }),
  );
}

// A slider rewrites the text that runs, which must not replace one that the user is still mending.
function noteText(isShown: boolean): void {
  isTextShown = isShown;
  byId("inputs").inert = !isShown;
}

function hear(what: Report): void {
  if (what.kind === "opened" && what.serial === serial && scene) {
    shownScene = scene.name;
    noteText(typing === undefined);
    showInputs(what.inputs);
    const fire = (name: string) => picture?.send({ kind: "trigger", name });
    byId("triggers").replaceChildren(...what.triggers.map((name) => make("button", { onclick: () => fire(name) }, name)));
    remark(scene.file, what.warnings);
  } else if (what.kind === "refused" && what.serial === serial && scene) {
    remark(scene.file, [what.reason], true);
    notify(shownScene === scene.name ? "" : "This effect cannot be played. The reason is under its text.");
    byId("frame").ariaBusy = "false";
  } else if (what.kind === "text" && isTextShown) {
    writeText(what.text);
  } else if (what.kind === "drawn" && shownScene === scene?.name) {
    time = what.time;
    byId("clock").textContent = `${time.toFixed(2)} s, ${what.particles} particles`;
    byId("clock").title = what.hash ? `hash ${what.hash}` : "";
    byId("frame").ariaBusy = String(isPaused && !what.hash);
    notify("");
  } else if (what.kind === "stopped") {
    notify(what.reason, what.canRetry);
    byId("frame").ariaBusy = "false";
  }
}

async function followAddress(): Promise<void> {
  const hash = location.hash;
  let link: Link = { scene: new URLSearchParams(hash.slice(1)).get("scene") ?? undefined };
  let refusal = "";
  try {
    link = await readLink(hash);
  } catch (failure) {
    refusal = (failure as Error).message;
  }
  const chosen = listed.find(({ name }) => name === link.scene) ?? listed[0];
  const fetched = chosen && (await fetchScene(chosen.name));
  if (!chosen || !fetched || hash !== location.hash) {
    return;
  }

  scene = fetched;
  shownScene = "";
  document.title = `Sootlight - ${chosen.name}`;
  byId("about").textContent = chosen.about;
  byId("file").textContent = scene.file;
  listed.forEach((each, i) => (byId("gallery").children[i]!.ariaCurrent = each === chosen ? "page" : null));
  clearTimeout(typing);
  typing = undefined;
  writeText(link.text ?? scene.text);
  noteText(false);
  pause(link.pausedAt !== undefined || matchMedia("(prefers-reduced-motion: reduce)").matches);
  if (refusal) {
    picture?.close();
    notify(refusal + " The built-in one is here instead.", true);
  } else {
    notify("Loading…");
    open(link.pausedAt);
  }
}

function download(): void {
  const href = URL.createObjectURL(new Blob([readText()], { type: "application/octet-stream" }));
  make("a", { href, download: scene?.file ?? "effect.soot" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

async function share(): Promise<void> {
  if (isTooLarge(readText())) {
    return remark("", [TOO_LARGE], true);
  }
  await updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    remark("", ["The link is copied."]);
  } catch {
    remark("", ["The link is in the address bar."]);
  }
}

function reloadSoon(): void {
  noteText(false);
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = undefined;
    open();
    void updateAddress();
  }, TYPING_MILLISECONDS);
}

async function start(): Promise<void> {
  listed = await listScenes();
  byId("gallery").replaceChildren(
    ...listed.map(({ name, about }) => {
      const thumbnail = make("img", { src: `assets/thumbnails/${name}.jpg`, alt: "", loading: "lazy" });
      return make("a", { href: `#scene=${name}`, title: about, onclick: () => scrollTo(0, 0) }, thumbnail, name);
    }),
  );
  await followAddress();
}

const showFailure = (failure: Error) => notify(failure.message);
byId("pause").onclick = () => pause(!isPaused);
byId("restart").onclick = () => picture?.send({ kind: "restart" });
byId("home").onclick = () => picture?.send({ kind: "home" });
byId("again").onclick = () => open();
byId("download").onclick = download;
byId("share").onclick = share;
byId("revert").onclick = () => {
  if (scene && readText() !== scene.text) {
    history.pushState(null, "", location.href); // So that Back brings the edits again.
    writeText(scene.text);
    reloadSoon();
  }
};
onEdit(reloadSoon);
addEventListener("hashchange", () => followAddress().catch(showFailure));
start().catch(showFailure);
