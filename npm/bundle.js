// Bundles src/ into the package's scripts. Usage: node bundle.js FOLDER LITE_LICENCES

import { build } from "esbuild";

const common = {
  absWorkingDir: import.meta.dirname,
  outdir: process.argv[2],
  entryNames: "[name]",
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["node:*"],
  logLevel: "warning",
};

const ENTRIES = ["browser", "node", "lite-browser", "lite-node", "react-native", "errors"];

/**
 * The errors stay in a script of their own, so that `instanceof` holds whatever threw them. Each
 * entry must export them itself, as esbuild loses an outside `export *` that is any deeper.
 */
function scripts(format, extension) {
  const outside = () => ({ path: `./errors${extension}`, external: true });
  const setup = (bundler) => bundler.onResolve({ filter: /\/errors\.js$/ }, outside);
  return build({
    ...common,
    entryPoints: ENTRIES.map((name) => `src/${name}.ts`),
    format,
    outExtension: { ".js": extension },
    plugins: [{ name: "errors", setup }],
    logOverride: { "empty-import-meta": "silent" },
  });
}

await scripts("esm", ".js");
// For Jest, and any other `require` that cannot load an ES module.
await scripts("cjs", ".cjs");

await build({
  ...common,
  entryPoints: ["src/workers/lite-worker.ts"],
  // A bundler then ships the licences. They also lift the script over 4 kB, below which Vite would
  // make it a data: URL, and a worker from one cannot share the page's memory or pass its policy.
  footer: { js: `/*!\n${process.argv[3].replaceAll("*/", "* /")}*/` },
});

await build({
  ...common,
  entryPoints: ["src/workers/worker.ts"],
  minify: true,
  // Pyodide is always told that it is in a browser's worker, so it never reaches for these. With no
  // import left in it, an app's bundler has nothing to trip on.
  define: Object.fromEntries(
    ["process", "Deno", "Bun", "require", "__filename"].map((name) => [name, "undefined"]),
  ),
  external: ["node:*", "ws", "fs", "path", "crypto", "child_process"],
  supported: { "dynamic-import": false },
  logOverride: { "direct-eval": "silent" },
});
