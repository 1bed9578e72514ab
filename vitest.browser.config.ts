import { defineConfig } from "vitest/config";

/** The checks that need Chromium. */
export default defineConfig({
  test: {
    include: ["test/**/*.chromium.ts"],
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
