/** `fasila/langchain` for bundlers: see index.ts. */
import { installed } from "./installed.ts";

export const { FasilaTextSplitter } = installed("fasila/langchain") as typeof import("../langchain.ts");
