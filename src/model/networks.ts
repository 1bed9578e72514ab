/** A model's networks, on one thread. */
import type { PieceTokenizer } from "../text/pieces.ts";
import type { Adapter } from "./adapter/file.ts";
import type { Reader } from "./cascade/cascade.ts";
import type { CascadeSettings } from "./cascade/file.ts";
import type { Folder } from "./folder/folder.ts";
import type { Manifest } from "./folder/manifest.ts";
import { Embeddings } from "./network/embeddings.ts";
import { Network } from "./network/network.ts";

export interface NetworkSpec {
  /** A path or a URL. */
  folder: string;
  manifest: Manifest;
}

/** All that a thread needs to open a model, as plain data. It has been validated, so a thread loads no validator. */
export interface ModelSpec extends NetworkSpec {
  /** Larger networks with the same tokenizer, which score again where the first is unsure. The last one parses. */
  cascade?: { later: NetworkSpec[]; settings: CascadeSettings };
  adapter?: Adapter;
}

export class Networks {
  readonly tokenizer: PieceTokenizer;
  /** A cascade's other networks. */
  readonly later: Reader<Network>[];
  private readonly embeddings = new Map<string, Promise<Embeddings>>();

  private constructor(
    readonly spec: ModelSpec,
    private readonly folderAt: (location: string) => Folder,
    /** The network that reads all of the text. */
    readonly first: Network,
  ) {
    this.tokenizer = first.tokenizer;
    this.later = (spec.cascade?.later ?? []).map((own) => {
      let network: Promise<Network> | undefined;
      return { size: own.manifest.window?.pieces ?? Infinity, open: () => (network ??= this.openLater(own)) };
    });
  }

  static async open(spec: ModelSpec, folderAt: (location: string) => Folder): Promise<Networks> {
    return new Networks(spec, folderAt, await Network.open(folderAt(spec.folder), spec.manifest));
  }

  /** Another model's networks, on the same thread. */
  openOther(spec: ModelSpec): Promise<Networks> {
    return Networks.open(spec, this.folderAt);
  }

  /** The most accurate network. */
  async largest(): Promise<Network> {
    return this.later.at(-1)?.open() ?? this.first;
  }

  /** Networks that share a file of embeddings share it in memory too. */
  private async openLater({ folder, manifest }: NetworkSpec): Promise<Network> {
    const owner = manifest.embeddings.from ?? manifest.name;
    if (!this.embeddings.has(owner)) this.embeddings.set(owner, Embeddings.read(this.folderAt(folder), manifest));
    return Network.open(this.folderAt(folder), manifest, this.tokenizer, await this.embeddings.get(owner));
  }
}
