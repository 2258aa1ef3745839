// The package's own behaviour in Node: loading, aborting, closing and reaching a server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import * as cardbots from "cardbots";
import * as lite from "cardbots/lite";

const { connect, load } = cardbots;
const { url, token, paths } = JSON.parse(await readFile("server.json", "utf8"));
const hand = ["circle-1", "circle-7", "star-4", "whot"];
const whot = { seat: 0, hand, handSizes: [4, 6, 6], topCard: "circle-3" };
const QUICK = { agent: "easy", whot };
const ENDLESS = { agent: "expert", whot, limit: { iterations: 10_000_000 } };
/** A call that waited for an endless search, which is let run for 10 s, would miss this. */
const NOT_AFTER_IT = { timeoutMs: 9000 };

/** A host on a loopback port, for the length of one test. */
async function host(t, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const progress = [];
const WAYS = {
  load: () => load({ onProgress: (step) => progress.push(step) }),
  lite: () => lite.load(),
  connect: () => connect(`${url}/`, { token }),
};

for (const [way, open] of Object.entries(WAYS)) {
  describe(way, () => {
    let bots;
    before(async () => (bots = await open()));
    after(() => bots.close());

    test("every call of both services is a method, or in lite each that asks for moves", () => {
      const offered = way === "lite" ? ["GetMove", "GetMoves"] : paths;
      const names = offered.map((name) => name[0].toLowerCase() + name.slice(1));
      assert.deepEqual(Object.keys(bots).sort(), [...names, "close"].sort());
    });

    test("calls made at once each get their own answer", async () => {
      const seeds = [1, 2, 3, 4, 5];
      const replies = await Promise.all(seeds.map((seed) => bots.getMove({ ...QUICK, seed })));
      assert.deepEqual(replies.map(({ stats }) => stats.seed), seeds);
    });

    test("an abort stops a search, and the next call is answered", async () => {
      const signal = AbortSignal.timeout(300);
      await assert.rejects(bots.getMove(ENDLESS, { signal }), { name: "TimeoutError" });
      await assert.rejects(bots.getMove(QUICK, { signal }), { name: "TimeoutError" });
      await bots.getMove(QUICK, NOT_AFTER_IT);
      const { stats } = await bots.getMove({ ...QUICK, limit: { iterations: 200 } });
      assert.deepEqual([stats.iterations, stats.cutShort], [200, undefined]);
    });

    test("a search answers within its timeout, and leaves this thread free", async (t) => {
      let ticks = 0;
      const timer = setInterval(() => ticks++, 50);
      t.after(() => clearInterval(timer));
      const ask = () => bots.getMove(ENDLESS, { timeoutMs: 2000 });
      // A busy machine may sleep through the margin now and then.
      const { stats } = await ask().catch(ask).catch(ask).catch(ask);
      assert.ok(stats.cutShort);
      assert.ok(ticks > 1);
    });

    test("a batch shares its timeout", async () => {
      const ask = () => bots.getMoves({ requests: [ENDLESS, ENDLESS] }, { timeoutMs: 1000 });
      const { results } = await ask().catch(ask).catch(ask).catch(ask);
      assert.ok(results[0].response.stats.cutShort);
    });

    const testReviews = way === "lite" ? () => {} : test;
    testReviews("a review can be aborted, and ends within its time", async () => {
      const decisions = Array(20).fill({ whot, move: { card: "circle-1" } });
      const signal = AbortSignal.timeout(300);
      const endless = bots.reviewGame({ decisions, limit: ENDLESS.limit }, { signal });
      await assert.rejects(endless, { name: "TimeoutError" });
      const limit = { ...ENDLESS.limit, timeMs: 200 };
      const review = await bots.reviewGame({ decisions, limit }, NOT_AFTER_IT);
      assert.deepEqual([review.decisions.length, review.summary.cutShort], [20, true]);
    });

    test("errors have types", async () => {
      const misspelt = { whot: { ...whot, hand: hand.with(0, "moon-1") } };
      const error = await bots.getMove(misspelt).catch((error) => error);
      for (const kind of ["UnreadableError", "InputError", "CardbotsError"]) {
        assert.ok(error instanceof cardbots[kind], kind);
      }
      assert.equal(error.field, "whot.hand[0]");
    });

    test("what JSON would lose, and a slip in the options, are refused", async () => {
      const loop = {};
      loop.whot = loop;
      await assert.rejects(bots.getMove(loop), { name: "InputError", field: "request" });
      await assert.rejects(bots.getMove({ ...QUICK, seed: NaN }), { name: "InputError" });
      await assert.rejects(bots.getMove(QUICK, { timeout: 5 }), /unknown option "timeout"/);
      await assert.rejects(bots.getMove(QUICK, { timeoutMs: -1 }), { field: "timeoutMs" });
      await assert.rejects(bots.getMove(QUICK, AbortSignal.abort()), { field: "options" });
    });

    test("closing rejects the calls in flight, and later ones", async () => {
      const inFlight = assert.rejects(bots.getMove(ENDLESS), { name: "ClosedError" });
      await bots.close();
      await inFlight;
      await assert.rejects(bots.getMove(QUICK), { name: "ClosedError" });
    });
  });
}

test("progress rises to the total, and ends in ready", () => {
  const stages = [...new Set(progress.map(({ stage }) => stage))];
  assert.deepEqual(stages, ["downloading", "starting", "ready"]);
  const loaded = progress.map(({ loaded }) => loaded);
  assert.deepEqual(loaded, loaded.toSorted((a, b) => a - b));
  assert.deepEqual([loaded[0], loaded.at(-1)], [0, progress[0].total]);
});

test("loading can be aborted at each stage", async () => {
  const cases = [load, lite.load].flatMap((open) => [[open, "downloading"], [open, "starting"]]);
  for (const [open, when] of cases) {
    const loading = new AbortController();
    const onProgress = ({ stage }) => stage === when && setTimeout(() => loading.abort());
    await assert.rejects(open({ signal: loading.signal, onProgress }), { name: "AbortError" });
  }
});

test("an engine that is missing or is some other file is named", async (t) => {
  const root = await host(t, ({ url }, reply) => {
    reply.writeHead(url === "/home" ? 200 : 404).end("<!doctype html>");
  });
  const failure = (message) => ({ name: "LoadError", message });
  await assert.rejects(load({ engineUrl: `${root}/none` }), failure(/none gave HTTP 404/));
  await assert.rejects(load({ engineUrl: `${root}/home` }), failure(/not this release's/));
  await assert.rejects(load({ engineUrl: "none.data" }), failure(/none.data cannot be fetched/));
  await assert.rejects(load({ workerUrl: "none.js" }), failure(/none.js/));
  const engineUrl = "node_modules/cardbots/engine.bin";
  await assert.rejects(lite.load({ engineUrl }), failure(/not this release's lite.bin/));
});

test("connect refuses what is no address, and a server may want a token", async () => {
  assert.throws(() => connect("localhost:8080"), { name: "InputError", field: "url" });
  await assert.rejects(connect(url).listAgents(), { name: "AuthenticationError" });
});

test("connect asks again while the server is away, as often as it is told", async (t) => {
  let asked = 0;
  const root = await host(t, (_, reply) => reply.writeHead(++asked < 5 ? 503 : 200).end("{}"));
  await assert.rejects(connect(root, { retries: 1 }).listAgents(), { name: "UnavailableError" });
  assert.equal(asked, 2);
  assert.deepEqual(await connect(root).listAgents(), {});
});

test("a server that never answers meets the timeout", async (t) => {
  const bots = connect(await host(t, () => {}));
  await assert.rejects(bots.listAgents({}, { timeoutMs: 100 }), { name: "DeadlineError" });
});
