/** Packs and installs the working tree as a user would get it, without touching its dist/. */
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** `npm run` hands this project's settings on to its children, and a user's install has none of them. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|allow))|onnxruntime/i.test(name),
  ),
);

export async function run(cwd: string, [command, ...args]: string[], env: NodeJS.ProcessEnv = {}) {
  return promisify(execFile)(command, args, { cwd, env: { ...inherited, ...env }, maxBuffer: 1e8 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** A copy of the files that git does not ignore, and of the models. */
export async function copyTree(scratch: string): Promise<string> {
  const copy = join(scratch, "source");
  const { stdout } = await run(ROOT, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const path of [
    ...stdout.split("\0").filter((file) => file && !file.startsWith("parser-models/")),
    "parser-models",
  ])
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  return copy;
}

/** The tarball's path, and those of the files in it. */
export async function pack(copy: string): Promise<{ tarball: string; files: string[] }> {
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  const { stdout } = await run(copy, ["npm", "pack", "--json", "--foreground-scripts=false"]);
  const [{ filename, files }] = JSON.parse(stdout);
  return { tarball: join(copy, filename), files: files.map(({ path }: { path: string }) => path) };
}

/** An empty project, with these files. */
export function emptyProject(folder: string, files: Record<string, string> = {}): string {
  mkdirSync(folder);
  for (const [name, text] of Object.entries({ "package.json": "{}", ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}
