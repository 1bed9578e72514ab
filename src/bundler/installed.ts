/** Loads an entry of this package from node_modules, near the running program or else the working folder. */
export function installed(entry: string): unknown {
  // Bundlers follow or rewrite every other way to reach `require`.
  const { dirname, resolve } = process.getBuiltinModule("node:path");
  const load = process.getBuiltinModule("node:module").createRequire(process.execPath);
  let file: string;
  try {
    file = load.resolve(entry, { paths: [dirname(resolve(process.argv[1] ?? "")), process.cwd()] });
  } catch {
    throw new Error(
      "fasila cannot run from inside a bundle: ship node_modules with it, and mark fasila as external " +
        '(esbuild: --external:fasila; Next.js: serverExternalPackages: ["fasila"])',
    );
  }
  return load(file);
}
