/** The command that starts each tool for timing. The peers and their models are made on first use, under .cache/. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { NO_TELEMETRY } from "../../src/training/run/python.ts";
import type { Language } from "./texts.ts";

export const HERE = fileURLToPath(new URL(".", import.meta.url));
export const FASILA = join(HERE, "../../dist/cli/main.js");
const CACHE = join(HERE, "../../.cache/benchmark");
const TREEBANKS = { ar: "ar-pud", en: "en-ewt", zh: "zh-gsd" };

// Every peer inherits it.
Object.assign(process.env, NO_TELEMETRY);

let synced = false;

/** The folder of the peers' executables. */
export function peerPrograms(): string {
  if (!synced) execFileSync("uv", ["sync", "--quiet", "--frozen", "--project", HERE], { stdio: "inherit" });
  synced = true;
  mkdirSync(CACHE, { recursive: true });
  return join(HERE, ".venv/bin");
}

const python = (script: string): string[] => [join(peerPrograms(), "python"), join(HERE, script)];

function prepared(peer: string, name: string, ...sources: string[]): string {
  const path = join(CACHE, name);
  const [program, ...args] = python("prepare.py");
  if (!existsSync(path)) execFileSync(program, [...args, peer, path, ...sources], { stdio: ["ignore", 2, 2] });
  return path;
}

export const sat = (threads: number): string[] => [...python("peer.py"), "sat", prepared("sat", "sat"), `${threads}`];

export function udpipe(language: Language, corpora: string): string[] {
  const [treebank] = splitFiles(findSet(TREEBANKS[language], ["treebank"]), "train", corpora);
  return [...python("peer.py"), "udpipe", prepared("udpipe", `${language}.udpipe`, treebank), "1"];
}

/** sentencex cannot be a development dependency: it names packages for other platforms that `npm ci` cannot find. */
export function sentencexFolder(): string {
  const [prefix, name] = [join(CACHE, "sentencex"), "sentencex"];
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) execFileSync("npm", ["install", "--silent", "--prefix", prefix, `${name}@1.0.17`]);
  return folder;
}

export function spacy(language: Language): string[] {
  const command = python("peer.py");
  const prefix = join(CACHE, "spacy");
  const models = ["spacy-model-en_core_web_sm", "spacy-model-zh_core_web_sm"];
  if (!existsSync(prefix))
    execFileSync("micromamba", ["create", "-qy", "-p", prefix, "--no-deps", "-c", "conda-forge", ...models]);
  const name = `${language}_core_web_sm`;
  const version = readdirSync(join(prefix, name)).find((entry) => entry.startsWith(`${name}-`)) as string;
  return [...command, "spacy", join(prefix, name, version), "1"];
}

/** A tool that runs in Node: see contestant.ts. */
export function inNode(...args: (string | number)[]): string[] {
  return [process.execPath, "--import", import.meta.resolve("tsx"), join(HERE, "contestant.ts"), ...args.map(String)];
}

/** Holds a command to its first cores, so that no tool gets help from threads that it does not count. */
export const onCores = (cores: number, command: string[]): string[] => ["taskset", "-c", `0-${cores - 1}`, ...command];
