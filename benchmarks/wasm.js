// The Node side of wasm.py. Each line in is a request for a move, and each line out is what it cost.

import { createInterface } from "node:readline";

const load = async () => (await import(process.argv[2])).load();
let bots;
for await (const line of createInterface({ input: process.stdin })) {
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  const { pyodide, ...request } = JSON.parse(line);
  if (pyodide) await (await import(pyodide)).loadPyodide();
  else await (bots ??= await load()).getMove(request);
  const { user, system } = process.cpuUsage(cpu);
  const seconds = (performance.now() - began) / 1000;
  console.log(JSON.stringify([(user + system) / 1e6, seconds, process.memoryUsage.rss() / 1e6]));
}
