// The effect's text, with its line numbers and what is said about it.
import { byId, make } from "./dom.js";

const text = byId<HTMLTextAreaElement>("text");
const lines = byId("lines");
const remarks = byId("remarks");
let faultyLine = 0;

function numberLines(): void {
  const numbers = text.value.split("\n").map((_, i) => `${i + 1}\n`);
  const marked = faultyLine > 0 ? [make("mark", {}, numbers[faultyLine - 1] ?? "")] : [];
  lines.replaceChildren(numbers.slice(0, Math.max(faultyLine - 1, 0)).join(""), ...marked, numbers.slice(faultyLine).join(""));
  lines.scrollTop = text.scrollTop;
}

function goToLine(line: number): void {
  const all = text.value.split("\n");
  const start = all.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (all[line - 1]?.length ?? 0));
  text.scrollTop = (line / all.length) * text.scrollHeight - text.clientHeight / 2;
}

export function readText(): string {
  return text.value;
}

export function writeText(next: string): void {
  const { scrollTop } = text;
  text.value = next;
  text.scrollTop = scrollTop;
  numberLines();
}

/** A message that starts with `file` and a line gets a button that goes there. */
export function remark(file: string, messages: string[], isError = false): void {
  const prefix = `builtin:${file}:`;
  faultyLine = 0;
  remarks.replaceChildren(
    ...messages.map((message) => {
      const [, number, rest] = (message.startsWith(prefix) && /^(\d+): (.*)/s.exec(message.slice(prefix.length))) || [];
      const line = Number(number ?? 0);
      faultyLine = isError ? line : 0;
      const button = line ? [make("button", { onclick: () => goToLine(line) }, `Line ${line}`), " "] : [];
      return make("p", { className: isError ? "error" : "" }, ...button, rest ?? message);
    }),
  );
  text.ariaInvalid = String(isError);
  numberLines();
}

export function onEdit(listener: () => void): void {
  text.onscroll = () => (lines.scrollTop = text.scrollTop);
  text.oninput = () => {
    numberLines();
    listener();
  };
}
