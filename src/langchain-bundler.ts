/** `fasila/langchain` for bundlers: see bundler.ts. */
import { installed } from "./installed.ts";

export const { FasilaTextSplitter } = installed("fasila/langchain") as typeof import("./langchain.ts");
