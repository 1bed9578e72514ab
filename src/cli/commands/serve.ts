import { Command } from "commander";
import { serveOptions } from "../../server/options.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";

async function run(flags: { model?: string }): Promise<void> {
  const settings = readFlags(serveOptions, flags);
  const [{ serve }, model] = await Promise.all([import("../../server/server.ts"), loadFromFlags(flags)]);
  const server = await serve(model, settings);
  // A second signal finds no listener, and so ends the process at once.
  await new Promise<void>((resolve) => {
    const stop = (): void => {
      process.off("SIGTERM", stop).off("SIGINT", stop);
      resolve();
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
    process.stderr.write(`fasila: listening on ${server.url}\n`);
  });
  process.stderr.write("fasila: stopping once the running requests have finished\n");
  await server.close();
}

export function command(): Command {
  const serve = new Command("serve").description("serve a JSON API, UDPipe's REST protocol and a page to try them on");
  return addModelFlags(addFlags(serve, serveOptions))
    .addHelpText("after", "\nExample:\n  fasila serve --model small --port 8001")
    .action(run);
}
