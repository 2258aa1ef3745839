// Bundles src/ into the package's scripts. Usage: node bundle.js FOLDER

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

const entryPoints = ["browser", "node", "react-native"].map((name) => `src/${name}.ts`);
await build({ ...common, entryPoints });

// For Jest, and any other `require` that cannot load an ES module.
await build({
  ...common,
  entryPoints,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  logOverride: { "empty-import-meta": "silent" },
});

await build({
  ...common,
  entryPoints: ["src/engine/worker.ts"],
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
