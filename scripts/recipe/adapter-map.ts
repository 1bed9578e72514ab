/** The map by which adapters of the last release open with a new `small`: see src/model/adapter/migration.ts. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evidenceAt } from "../../src/model/adapter/adapter.ts";
import { diskFolder } from "../../src/model/folder/disk.ts";
import { ADAPTER_MAPS, readManifest } from "../../src/model/folder/manifest.ts";
import { Network } from "../../src/model/network/network.ts";
import { cutIntoPieces, tokenizePassage } from "../../src/model/network/sequence.ts";
import { Random } from "../../src/random.ts";
import { samplePassages } from "./label.ts";
import { Ridge } from "./ridge.ts";
import { share, sourcesFor } from "./sources.ts";
import type { Context, Job } from "./stages.ts";

const PASSAGES = 200;
/** Adapters seldom overturn a logit below this, so the map is fitted to few such gaps. */
const PLAIN_GAP = { logit: -6, share: 0.06 };
const UNPUNCTUATED = 0.2;
const PENALTY = 10;

const open = async (path: string): Promise<Network> =>
  Network.open(diskFolder(path), await readManifest(diskFolder(path)));

async function fitMap(later: Network, earlier: Network, passages: string[]): Promise<Ridge[]> {
  const [from, to] = [later, earlier].map(({ manifest }) => manifest.network.width);
  const [vector, logit] = [new Ridge(from, to), new Ridge(2 * from + 1, 1)];
  const random = new Random(1);
  for (const paragraph of passages.flatMap((passage) => passage.split("\n\n"))) {
    const text = random.chance(UNPUNCTUATED) ? paragraph.replace(/\p{P}/gu, "") : paragraph;
    if (text.trim() === "") continue;
    const tokens = tokenizePassage({ text });
    const read = (network: Network) => network.encode(cutIntoPieces(network.tokenizer, tokens));
    const [now, before] = [await read(later), await read(earlier)];
    for (let t = 0; t < tokens.forms.length - 1; t++) {
      const isPlain = before.logits[2 * t] < PLAIN_GAP.logit && !/\p{P}/u.test(tokens.forms[t]);
      if (isPlain && !random.chance(PLAIN_GAP.share)) continue;
      const [given, wanted] = [now, before].map((encoded) => evidenceAt(encoded, t, encoded.logits[2 * t]));
      const side = random.between(0, 1);
      vector.add(
        given.dense.subarray(side * from, (side + 1) * from),
        wanted.dense.subarray(side * to, (side + 1) * to),
      );
      logit.add(Float32Array.of(...given.dense, given.prior), Float32Array.of(wanted.prior));
    }
  }
  return [vector, logit];
}

/** Writes the file of maps for small's folder, and earlier.json, which is the `earlier` of its model.json. */
export async function adapterMap(context: Context): Promise<Job> {
  const { matching } = await sourcesFor(context);
  const text = [
    ...share(matching(/^ar-(hindawi-children|ntrex|xquad|childrens-stories)$/), 4),
    ...share(matching(/^en-(standard-ebooks|github-policies|speech-earnings21|ntrex)$/), 2),
    ...share(matching(/^zh-(cmrc2018-wikipedia|luxun|hans-ntrex|hant-ntrex|xquad)$/), 2),
    ...share(matching(/^(?!ar|en|zh).*-ntrex$/), 1.5),
  ];
  const [small, count] = [await context.use("small"), context.scaled(PASSAGES)];
  const { weights, network, earlier = [] } = await readManifest(diskFolder(context.earlier));
  const chain = [...earlier, { weights, width: network.width }];
  return {
    settings: { text, count, chain, PLAIN_GAP, UNPUNCTUATED, PENALTY },
    async run(out, log) {
      const ridges = await fitMap(await open(small), await open(context.earlier), await samplePassages(text, count));
      const fits = ridges.map((ridge) => ridge.solve(PENALTY));
      const older = join(context.earlier, ADAPTER_MAPS);
      const maps = [
        ...(existsSync(older) ? [readFileSync(older)] : []),
        ...fits.map(({ map }) => Buffer.from(map.buffer)),
      ];
      writeFileSync(join(out, ADAPTER_MAPS), Buffer.concat(maps));
      writeFileSync(join(out, "earlier.json"), `${JSON.stringify(chain)}\n`);
      log({ gaps: ridges[0].count, explained: fits.map(({ explained }) => explained) });
    },
  };
}
