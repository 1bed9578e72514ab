/**
 * Takes the picture of the page, with the default model.
 *
 *     npm run build && npx tsx scripts/screenshot.ts [FILE]
 */
import { load } from "../src/pipeline/load.ts";
import { serve } from "../src/server/server.ts";
import { launchChromium } from "./checks/chromium.ts";

const [path = "docs/page.png"] = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(await load(), { port: 0 }), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 820 } });
  await page.goto(server.url);
  await page.locator("body[aria-busy=false]").waitFor();
  await page.getByRole("button", { name: "Arabic", exact: true }).click();
  await page.locator("body[aria-busy=false] .tree svg").first().waitFor({ timeout: 120_000 });
  await page.mouse.move(0, 0);
  await page.screenshot({ path });
  const [error] = await page.getByRole("alert").allTextContents();
  if (error) throw new Error(error);
} finally {
  await browser.close();
  await server.close();
}
