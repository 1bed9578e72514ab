import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** The top level of src/, as in docs/architecture.md. Each may import only from those before it. */
const LAYERS = `errors validation random text tree options document prose formats runtime model segment parse pipeline
  endpoint training topics chunks subtitles eval corpus study server web cli browser lazy index langchain bundler`.split(
  /\s+/,
);

const files = readdirSync("src", { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));

const layerOf = (file: string) => LAYERS.indexOf(file.split(/[/.]/)[0]);

/** The packages, and the files under src/, that a file names where the pattern has its group. */
function imports(file: string, pattern: RegExp): string[] {
  return Array.from(readFileSync(`src/${file}`, "utf8").matchAll(pattern), ([, name]) =>
    name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
  );
}

test("imports point one way", () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const backwards = files.flatMap((file) =>
    imports(file, /(?:from |import\()"(\.[^"]+)"/g)
      .filter((target) => layerOf(target) > layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(backwards).toEqual([]);
});

/** The packages that load with a module, before any of its functions is called. */
function packagesLoadedBy(entry: string): string[] {
  const loaded = new Set([entry]);
  for (const file of loaded) {
    if (!file.endsWith(".ts")) continue;
    for (const name of imports(file, /^(?:import|export) (?!type )[^;]*? from "([^"]+)"/gm)) loaded.add(name);
  }
  return [...loaded].filter((name) => !name.endsWith(".ts") && !name.startsWith("node:")).sort();
}

test("importing the library loads no package that segment does not need, but for the bootstrap's generator", () => {
  const needed = packagesLoadedBy("pipeline/bundled.ts");
  expect(needed).toContain("piscina");
  const others = packagesLoadedBy("index.ts").filter((name) => !needed.includes(name));
  expect(others).toEqual(["pure-rand/generator/xoroshiro128plus"]);
});
