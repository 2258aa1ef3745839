// A worker as Safari has it on an iPad: it claims to be a Mac, and fails on garbage collection.

Object.defineProperty(navigator, "platform", { value: "MacIntel" });

const GC_OPCODE = 0xfb;
const watch = (code) => {
  // Only Pyodide's small modules of glue have any, and in a large one the byte could be anything.
  const bytes = new Uint8Array(code);
  if (bytes.length < 200 && bytes.includes(GC_OPCODE)) postMessage({ failure: "Safari crashed" });
  return code;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (code) => compile(watch(code));
WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => new Module(watch(code)) });
