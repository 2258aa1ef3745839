// What a bundler is given. It has no top-level await, which CommonJS and an IIFE lack.

import { load } from "cardbots";

load().then(async (bots) => {
  console.log((await bots.listAgents()).defaultAgent);
  await bots.close();
});
