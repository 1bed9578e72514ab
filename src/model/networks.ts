/** A model's networks on one thread, and text as they read it. */

import { Gap, type Tokens, tokenize } from "../text/tokens.ts";
import type { Adapter } from "./adapter/file.ts";
import { Alphabet } from "./arcs/alphabet.ts";
import type { Cascade } from "./cascade/file.ts";
import type { Folder } from "./folder/folder.ts";
import type { Manifest } from "./folder/manifest.ts";
import { type Spelled, spell } from "./network/features.ts";
import { Network } from "./network/network.ts";

/**
 * What makes up a model. Folders are paths or URLs, so that it can be sent to a worker. Its files of settings have
 * been checked, so a worker starts without the validator.
 */
export interface Parts {
  folder: string;
  manifest: Manifest;
  /** The model that scores again where the first is unsure, and that parses. */
  careful?: { folder: string; manifest: Manifest; cascade: Cascade };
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
    return new Networks(parts, folderAt, await Network.open(folderAt(parts.folder), parts.manifest));
  }

  /** Another model's networks on the same thread. */
  beside(parts: Parts): Promise<Networks> {
    return Networks.open(parts, this.folderAt);
  }

  /** The careful network if there is one, which is opened only now. */
  async best(): Promise<Network> {
    const { careful } = this.parts;
    if (careful === undefined) return this.quick;
    this.careful ??= Network.open(this.folderAt(careful.folder), careful.manifest, this.quick);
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
