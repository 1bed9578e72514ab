/** What the cache knows a model by. Its name is not enough, since a user can edit or retrain what lies under it. */
import { createRequire } from "node:module";
import { hashOfContents } from "../formats/io/hash.ts";
import { describeModel } from "../pipeline/load.ts";
import { hashOf } from "./store.ts";

/** A model's name, and a hash of all that decides its answers: its files, its settings and the code that runs it. */
export async function identifyModel(given?: string): Promise<{ name: string; identity: string }> {
  const { version } = createRequire(import.meta.url)("../../package.json");
  const { model: name, spec } = await describeModel(given);
  const { folder, cascade } = spec;
  // The cascade's other models are bundled ones, whose manifests have the hashes of their weights.
  return {
    name,
    identity: hashOf(
      version,
      await hashOfContents(folder),
      cascade?.later.map(({ manifest }) => manifest),
      cascade?.settings,
    ),
  };
}
