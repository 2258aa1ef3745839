// Starts the page, and moves between the setup form and a match. The game loop is in match.js.

import { ApiError } from "./api-error.js";
import { CATALOGUE } from "./catalogue.js";
import { ask, byId, el, setChildren } from "./dom.js";
import { Frontend } from "./frontend.js";
import { hasHouseRules } from "./house-rules.js";
import { gameOf, playMatch } from "./match.js";
import { UNKNOWN_LEVEL, learnLevel, ownLevel } from "./own-level.js";
import { PACES, setPace } from "./pace.js";
import { pressesOver } from "./presses.js";
import { openRules, writeRules } from "./rules-text.js";
import { claimMatch, onMatchClaimed, saveMatch, savedMatch } from "./saved-match.js";
import { SetupForm, largeTable, startRequest } from "./setup.js";
import { load, save } from "./storage.js";
import { clearTable } from "./table.js";
import { callSignedIn, insist } from "./trouble.js";
import { whist } from "./whist.js";
import { whot } from "./whot.js";
import { YOU } from "./words.js";

/** @import {SavedMatch, Setup} from "./storage.js" */
/** @import {Agent, GameName, GameState, Review} from "./types.js" */

const GAMES = { whist, whot };
const HINT_AGENT = "expert";

/** @type {{agents: Agent[], defaultAgent: string, personalities: Agent[]}} */
const { agents, defaultAgent, personalities } = await insist("BotService/ListAgents", {});
const presets = await insist("RulesService/ListPresets", {});
const { options } = await insist("RulesService/ListOptions", {});
const offer = { presets, options, agents, defaultAgent, personalities };
const form = new SetupForm(offer, load().setup, deal, explain);

let sitting = new AbortController();

/** A stored match may name an agent that the server has since lost. @param {string} wanted */
const available = (wanted) => (agents.some(({ name }) => name === wanted) ? wanted : defaultAgent);

/** @param {"setup" | "match"} screen */
function show(screen) {
  byId("setup").hidden = screen !== "setup";
  for (const id of ["match", "match-menu", "match-title"]) byId(id).hidden = screen !== "match";
}

/** Stop whatever is under way. */
function standUp() {
  sitting.abort();
  sitting = new AbortController();
  return sitting.signal;
}

function showSetup() {
  standUp();
  show("setup");
  byId("resume").hidden = !savedMatch();
  byId("deal").focus({ preventScroll: true });
}

/** Such as "Whot · Nigerian with house rules". @param {GameState} state @param {string} preset */
function titleOf(state, preset) {
  const name = gameOf(state);
  const entry = CATALOGUE[name];
  const usual = offer.presets[name].find((/** @type {any} */ each) => each.preset === preset);
  const imposed = largeTable({ game: name, players: state.table.players })?.rules;
  const isChanged = usual && hasHouseRules(state.table[name].rules, { ...usual, ...imposed });
  const house = isChanged ? " with house rules" : "";
  return `${entry.title} · ${entry.presets[preset]?.title ?? preset}${house}`;
}

/**
 * Asks for the review once, unless that fails. It outlives the sitting, for the level's sake.
 * @param {GameName} game @param {SavedMatch} match
 */
function reviewer(game, { record, follows, level = UNKNOWN_LEVEL }) {
  /** @type {Promise<Review> | undefined} */
  let asked;
  async function fetchReview() {
    try {
      // With a seed, a reload shows the same grades.
      const review = await callSignedIn("BotService/ReviewGame", { record, seat: YOU, seed: 0 });
      if (follows) learnLevel(game, level, review.summary);
      form.refresh();
      return review;
    } catch (error) {
      asked = undefined;
      throw error;
    }
  }
  return () => (asked ??= fetchReview());
}

/** @param {GameState} state @param {SavedMatch} match @param {AbortSignal} signal */
async function sit(state, match, signal) {
  const name = gameOf(state);
  const agent = available(match.agent);
  const { isAdjustable } = agents.find(({ name }) => name === agent) ?? {};
  const personality = personalities.find(({ name }) => isAdjustable && name === match.personality);
  const strength = isAdjustable ? match.level?.strength : undefined;
  const level = strength === undefined ? agent : `strength ${strength}`;
  const bots = personality ? `${personality.name} ${level}` : level;
  byId("match").dataset.game = name;
  byId("match-title").textContent = `${titleOf(state, match.preset)} · ${bots} bots`;
  form.hideError();
  clearTable();
  writeRules(state.table);

  /** @param {Partial<SavedMatch>} changes */
  const keep = (changes) => signal.aborted || saveMatch((match = { ...match, ...changes }));
  /** @param {object} view @param {AbortSignal} signal */
  const advise = (view, signal) =>
    callSignedIn(
      "BotService/GetMove",
      { ...view, agent: available(HINT_AGENT), explain: true },
      signal,
    );
  const frontend = new Frontend(GAMES[name], advise, match, keep, signal);
  claimMatch();
  keep({ record: state.record });
  show("match");
  byId("table").focus({ preventScroll: true });
  const end = await playMatch(
    state,
    { agent, personality: personality?.name, strength },
    (method, request) => insist(method, request, signal),
    frontend,
  );
  const review = reviewer(name, match);
  if (match.follows) review().catch((error) => console.warn("The level stays as it was.", error));
  await frontend.finish(end, review);
  saveMatch(undefined);
  await pressesOver(signal);
  showSetup();
}

/**
 * Go on with a game from the server. If the server refuses, go back to the form.
 * @param {string} method @param {object} request
 * @param {(state: GameState, signal: AbortSignal) => unknown} use @param {string} [excuse]
 */
async function withGame(method, request, use, excuse = "") {
  const signal = standUp();
  try {
    await use(await callSignedIn(method, request, signal), signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    showSetup();
    form.showError(excuse + error.message);
  }
}

/** @param {Setup} setup */
function deal(setup) {
  const { game, agent, personality, preset, follows } = setup;
  save({ setup });
  withGame("RulesService/StartGame", startRequest(setup), async (state, signal) => {
    if (savedMatch()) {
      await pressesOver(signal);
      if (!(await ask("give-up"))) return showSetup();
      signal.throwIfAborted();
    }
    const bots = { agent, personality, follows, level: follows ? ownLevel(game) : undefined };
    await sit(state, { record: "", ...bots, preset, resultsSeen: 0 }, signal);
  });
}

/** Only the server knows all that a form's rules come to. @param {Setup} setup */
function explain(setup) {
  withGame("RulesService/StartGame", startRequest(setup), ({ table }) => {
    writeRules(table);
    openRules();
  });
}

function resume() {
  const match = savedMatch();
  if (!match) return showSetup();
  withGame(
    "RulesService/GetGame",
    { record: match.record },
    (state, signal) => sit(state, match, signal),
    "your saved match cannot be opened: ",
  );
}

function giveWay() {
  if (byId("match").hidden) return;
  showSetup();
  form.showError("your match goes on in another tab");
  byId("resume").focus();
}

function offerPaces() {
  const select = /** @type {HTMLSelectElement} */ (byId("pace"));
  const chosen = load().pace ?? "steady";
  setChildren(
    select,
    ...PACES.map(({ name, label }) =>
      el("option", { value: name, selected: name === chosen }, label),
    ),
  );
  setPace(chosen);
  select.onchange = () => {
    setPace(select.value);
    save({ pace: select.value });
  };
}

byId("new-match").onclick = showSetup;
byId("resume").onclick = resume;
byId("open-rules").onclick = openRules;
onMatchClaimed(giveWay);
offerPaces();
if (savedMatch()) resume();
else show("setup");
