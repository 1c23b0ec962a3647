// What the page and its worker say to each other. The worker simulates and draws, so that no effect
// can make the page hang.

export interface Opening {
  scene: string;
  sceneText: string;
  /** The placements that show the edited effect. */
  places: string[];
  text: string;
  /** The text of the scene's other effects. */
  others: string;
  keepsView: boolean;
  /** Where it is to stand still, if it is not to run. */
  pausedAt?: number;
}

export type Order =
  | { kind: "start"; canvas: OffscreenCanvas; site: string }
  | ({ kind: "open"; serial: number } & Opening)
  | { kind: "size"; width: number; height: number }
  | { kind: "pause"; isPaused: boolean }
  | { kind: "orbit"; sideways: number; upward: number; notches: number }
  | { kind: "input"; name: string; value: string }
  | { kind: "trigger"; name: string }
  | { kind: "restart" | "home" };

export interface Input {
  name: string;
  value: number;
  low: number;
  high: number;
  help: string;
}

export type Report =
  | { kind: "opened"; serial: number; inputs: Input[]; triggers: string[]; warnings: string[] }
  | { kind: "refused"; serial: number; reason: string }
  | { kind: "text"; text: string }
  | { kind: "drawn"; time: number; particles: number; hash?: string } // Only a still picture has a hash.
  | { kind: "busy"; isBusy: boolean }
  | { kind: "stopped"; reason: string; canRetry: boolean };

export const NO_WEBGL =
  "This browser does not provide WebGL2, which Sootlight draws with. It may be switched off in its settings.";
