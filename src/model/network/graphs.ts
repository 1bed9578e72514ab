/** A model folder's graphs. Each is opened when it is first needed, and calls made at one time run as one. */

import { type CallResult, runAsOne, type Signature } from "../../runtime/onnx/lanes.ts";
import { withScratch } from "../../runtime/onnx/scratch.ts";
import { type Graph, type Matrix, openGraph } from "../../runtime/onnx/session.ts";
import { ENCODER_WEIGHTS, type Folder, isTransformer } from "../folder/folder.ts";
import type { GRAPHS, Manifest } from "../folder/manifest.ts";
import type { Embeddings } from "./embeddings.ts";

type Name = (typeof GRAPHS)[number] | "tagger" | "punctuator";

const SIGNATURES: Record<Name, Signature> = {
  encoder: {
    rows: { pieces: "piece", features: "piece", arcs: "token", vectors: "piece", scores: "token" },
    indexInput: ["arcs", 2, "piece"],
    lanes: "piece",
  },
  punctuator: { rows: { vectors: "piece", arcs: "token", scores: "token" }, indexInput: ["arcs", 2, "piece"] },
  splitter: {
    rows: { vectors: "piece", tokens: "token", own: "token", scores: "token" },
    indexInput: ["tokens", 2, "piece"],
  },
  parser: {
    rows: { vectors: "piece", words: "word", own: "word", scores: "word", tags: "word", labelling: "word" },
    indexInput: ["words", 2, "piece"],
    lanes: "word",
  },
  tagger: {
    rows: { ends: "word", own: "word", labelling: "word", words: "word", scores: "word" },
    indexInput: ["words", 4, "word"],
  },
  labeler: { rows: { labelling: "word", heads: "word", scores: "word" }, indexInput: ["heads", 1, "word"] },
};

/** These inputs are given as pieces, and the graphs take their embeddings. */
const EMBEDDED = ["pieces", "own"];

export class Graphs {
  private readonly opened = new Map<Name, Promise<Graph>>();
  private readonly waiting = new Map<string, { calls: Record<string, Matrix>[]; results: Promise<CallResult[]> }>();

  constructor(
    private readonly folder: Folder,
    private readonly manifest: Manifest,
    private readonly embeddings: Embeddings,
  ) {}

  async run(name: Name, given: Record<string, Matrix>, wanted?: string[]): ReturnType<Graph> {
    const file = this.folder.locate(`${name}.onnx`);
    if (!this.opened.has(name)) {
      const outside = name === "encoder" && isTransformer(this.manifest) ? [ENCODER_WEIGHTS] : [];
      const externalData = outside.map((path) => ({ path, data: this.folder.locate(path) }));
      this.opened.set(name, openGraph(file, externalData));
    }
    const graph = await (this.opened.get(name) as Promise<Graph>).catch((error) => {
      // In a browser it may have been a lost connection, so the next call tries again.
      this.opened.delete(name);
      throw error;
    });
    return withScratch((borrow) => {
      const inputs = { ...given };
      const { size } = this.embeddings;
      for (const input of EMBEDDED.filter((input) => input in given)) {
        const [pieces, columns] = given[input];
        inputs[input] = [this.embeddings.lookUp(pieces, borrow(pieces.length * size)), columns * size];
      }
      return graph(inputs, wanted);
    });
  }

  /** Waits one microtask for other calls to batch with. The jobs of a batch take the same steps, so they all arrive in it. */
  async runBatched(name: Name, inputs: Record<string, Matrix>, wanted?: string[]): Promise<CallResult> {
    const key = `${name} ${wanted}`;
    let group = this.waiting.get(key);
    if (group === undefined) {
      const calls: Record<string, Matrix>[] = [];
      const results = Promise.resolve().then(() => {
        this.waiting.delete(key);
        const graph: Graph = (...given) => this.run(name, ...given);
        return withScratch((borrow) => runAsOne(graph, SIGNATURES[name], calls, borrow, wanted));
      });
      group = { calls, results };
      this.waiting.set(key, group);
    }
    const place = group.calls.push(inputs) - 1;
    return (await group.results)[place];
  }
}
