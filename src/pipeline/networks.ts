/** A model's networks on one thread, and text as they read it. */
import type { Adapter } from "../model/adapter.ts";
import { Alphabet } from "../model/alphabet.ts";
import type { Cascade } from "../model/cascade.ts";
import { type Spelled, spell } from "../model/features.ts";
import { type Folder, Network } from "../model/network.ts";
import { Gap, type Tokens, tokenize } from "../text/tokens.ts";

/** What makes up a model. Folders are paths or URLs, so that it can be sent to a worker. */
export interface Parts {
  folder: string;
  /** The model that scores again where the first is unsure, and that parses. */
  careful?: { folder: string; cascade: Cascade };
  adapter?: Adapter;
}

export interface Reading {
  tokens: Tokens;
  spelled: Spelled;
}

export class Networks {
  private careful?: Promise<Network>;
  readonly alphabet?: Alphabet;

  private constructor(
    readonly parts: Parts,
    private readonly folderAt: (location: string) => Folder,
    readonly quick: Network,
  ) {
    if (quick.manifest.alphabet !== "") this.alphabet = new Alphabet(quick.manifest.alphabet);
  }

  static async open(parts: Parts, folderAt: (location: string) => Folder): Promise<Networks> {
    return new Networks(parts, folderAt, await Network.open(folderAt(parts.folder)));
  }

  /** The careful network if there is one, which is opened only now. */
  async best(): Promise<Network> {
    if (this.parts.careful === undefined) return this.quick;
    this.careful ??= Network.open(this.folderAt(this.parts.careful.folder), this.quick);
    return this.careful;
  }

  read(text: string, opens = true, closes = true, ignoresNewlines = false): Reading {
    const tokens = tokenize(text);
    const forms = tokens.starts.map((start, t) => text.slice(start, tokens.ends[t]));
    const gaps = tokens.gaps.map((gap) => Math.min(gap, ignoresNewlines ? Gap.space : Gap.newline));
    if (closes) gaps[gaps.length - 1] = Gap.paragraph;
    return { tokens, spelled: spell(this.quick.speller, { forms, gaps, opens }) };
  }
}
