/** A model's networks, on one thread. */
import type { PieceTokenizer } from "../text/pieces.ts";
import type { Adapter } from "./adapter/file.ts";
import { Alphabet } from "./arcs/alphabet.ts";
import type { CascadeSettings } from "./cascade/file.ts";
import type { Folder } from "./folder/folder.ts";
import type { Manifest } from "./folder/manifest.ts";
import { Network } from "./network/network.ts";

export interface NetworkSpec {
  /** A path or a URL. */
  folder: string;
  manifest: Manifest;
}

/** All that a thread needs to open a model, as plain data. It has been validated, so a thread loads no validator. */
export interface ModelSpec extends NetworkSpec {
  /** A larger network with the same tokenizer, which scores again where the first is unsure, and which parses. */
  cascade?: { second: NetworkSpec; settings: CascadeSettings };
  adapter?: Adapter;
}

export class Networks {
  readonly tokenizer: PieceTokenizer;
  readonly alphabet?: Alphabet;
  private second?: Promise<Network>;

  private constructor(
    readonly spec: ModelSpec,
    private readonly folderAt: (location: string) => Folder,
    /** The network that reads all of the text. */
    readonly first: Network,
  ) {
    this.tokenizer = first.tokenizer;
    if (first.manifest.alphabet !== "") this.alphabet = new Alphabet(first.manifest.alphabet);
  }

  static async open(spec: ModelSpec, folderAt: (location: string) => Folder): Promise<Networks> {
    return new Networks(spec, folderAt, await Network.open(folderAt(spec.folder), spec.manifest));
  }

  /** Another model's networks, on the same thread. */
  openOther(spec: ModelSpec): Promise<Networks> {
    return Networks.open(spec, this.folderAt);
  }

  /** The most accurate network. A cascade's second one is opened only when it is first asked for. */
  async largest(): Promise<Network> {
    const second = this.spec.cascade?.second;
    if (second === undefined) return this.first;
    this.second ??= Network.open(this.folderAt(second.folder), second.manifest, this.tokenizer);
    return this.second;
  }
}
