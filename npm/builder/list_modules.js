// Runs list_modules.py in the whole of Pyodide. Usage: node list_modules.js SITE

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/site", process.argv[2]);
python.pyimport("sys").path.append("/site");
try {
  python.runPython(readFileSync(new URL("list_modules.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to itself, Node would quote the line that threw, which is all of Pyodide.
  console.error(String(error));
  process.exitCode = 1;
}
