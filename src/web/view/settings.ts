/** The controls that change how a text is split and drawn. */
import type { Health } from "../../server/schemas.ts";
import type { Variant } from "../../tree/variants.ts";
import type { TreeStyle } from "./arcs.ts";
import { byId } from "./elements.ts";

export interface PageSettings extends TreeStyle {
  /** Missing until the user moves it from the model's own. */
  threshold?: number;
  punctuate: boolean;
  fit: boolean;
}

export const DEFAULTS: PageSettings = { variant: "full-orig", features: true, fit: false, punctuate: false };
const SWITCHES = ["features", "fit", "punctuate"] as const;

const HINTS: Record<Variant, string> = {
  "full-orig": "Each sentence keeps its tree, and its main word hangs from the document root.",
  "flat-orig": "A sentence's first word hangs from the document root, and each other from the word before it.",
  "flat-direct": "Flat, and a word keeps its label only if its true head is the word before it. The others are dep.",
  "flat-none": "Flat, and no word keeps its label: every arc between two words is dep.",
};

const slider = byId<HTMLInputElement>("threshold");

export function showSettings(settings: PageSettings, health?: Health): void {
  const threshold = settings.threshold ?? health?.threshold;
  byId("punctuating").hidden = !health?.punctuates;
  if (threshold !== undefined) slider.valueAsNumber = threshold;
  byId("threshold-value").textContent = threshold?.toFixed(2) ?? "";
  (document.querySelector(`[value=${settings.variant}]`) as HTMLInputElement).checked = true;
  byId("variant-hint").textContent = HINTS[settings.variant];
  for (const name of SWITCHES) byId<HTMLInputElement>(name).checked = settings[name];
  byId("result").classList.toggle("fit", settings.fit);
}

export function listenToSettings(onChange: (changed: Partial<PageSettings>) => void): void {
  slider.addEventListener("input", () => onChange({ threshold: slider.valueAsNumber }));
  byId("variants").addEventListener("change", ({ target }) =>
    onChange({ variant: (target as HTMLInputElement).value as Variant }),
  );
  for (const name of SWITCHES) {
    const box = byId<HTMLInputElement>(name);
    box.addEventListener("change", () => onChange({ [name]: box.checked }));
  }
}
