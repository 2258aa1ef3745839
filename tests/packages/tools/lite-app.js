// As app.js, for the lite engine.

import { load } from "cardbots/lite";

load().then(async (bots) => {
  const whot = { seat: 0, hand: ["circle-7"], handSizes: [1, 4], topCard: "circle-3" };
  console.log((await bots.getMove({ whot })).move.card);
  await bots.close();
});
