import type { Condition } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import type { Model } from "../pipeline/model.ts";
import type { StudyOptions } from "./options.ts";
import type { OnProgress } from "./progress.ts";
import type { Store } from "./store.ts";

/** What every stage of a study needs. */
export interface StudyContext {
  options: StudyOptions & { steps: number; threads: number };
  store: Store;
  /** The ready-made model, which is loaded when it is first needed. */
  parser: { name: string; identity: string; open(): Promise<Model> };
  /** A hash of the weights that training starts from. */
  start: string;
  onProgress: OnProgress;
}

/** The offsets at which a system ends sentences, for each test document. */
export type Ends = number[][];

/** The test documents under each condition of the study. */
export type Tests = Map<Condition, Document[]>;

/** A system's predictions in one condition. */
export interface SystemPredictions {
  system: string;
  condition: Condition;
  seeds: Ends[];
  /** The time that it takes for the test set. */
  seconds?: number;
  note?: string;
}
