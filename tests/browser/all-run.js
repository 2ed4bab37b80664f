// Fails if a file under tests/ declares browser tests and Playwright runs none of them.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const listing = execFileSync("npx", ["playwright", "test", "--list", "--reporter=json"], {
  maxBuffer: 2 ** 28,
});
const { config, suites } = JSON.parse(listing);
const run = suites.map(({ file }) => resolve(config.rootDir, file));

const hasTests = (file) =>
  /\.spec\./.test(file) || /^\s*test(\.describe)?\(/m.test(readFileSync(file, "utf8"));
const scripts = readdirSync("tests", { recursive: true }).filter((name) => /\.[cm]?[jt]s$/.test(name));
const strays = scripts
  .map((name) => resolve("tests", name))
  .filter((file) => hasTests(file) && !run.includes(file));

if (strays.length > 0) {
  console.error(`Playwright does not run:\n${strays.join("\n")}`);
  process.exit(1);
}
