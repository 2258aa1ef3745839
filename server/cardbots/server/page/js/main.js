// Starts the page, and moves between the setup form and a match. The game loop is in match.js.

import { ApiError } from "./api-error.js";
import { CATALOGUE, TEST_AGENTS } from "./catalogue.js";
import { ask, byId, el, setChildren } from "./dom.js";
import { Frontend } from "./frontend.js";
import { hasHouseRules } from "./house-rules.js";
import { gameOf, playMatch } from "./match.js";
import { MatchReview } from "./match-review.js";
import { Opponents } from "./opponents.js";
import { learnLevel } from "./own-level.js";
import { PACES, setPace } from "./pace.js";
import { pressesOver } from "./presses.js";
import { callSignedIn, callUntilAnswered } from "./retries.js";
import { openRules, writeRules } from "./rules-text.js";
import { claimMatch, onMatchClaimed, saveMatch, savedMatch } from "./saved-match.js";
import { SetupForm, largeTable, startRequest } from "./setup.js";
import { load, save } from "./storage.js";
import { clearTable } from "./table.js";
import { whist } from "./whist.js";
import { whot } from "./whot.js";
import { percent } from "./words.js";

/** @import {SavedMatch, Setup} from "./storage.js" */
/** @import {GameState, ListAgentsResponse} from "cardbots" */

const GAMES = { whist, whot };
const HINT_AGENT = "expert";

byId("loading").remove();
/** @type {ListAgentsResponse} */
const listing = await callUntilAnswered("BotService/ListAgents", {});
const { agents, defaultAgent, personalities } = listing;
const presets = await callUntilAnswered("RulesService/ListPresets", {});
const { options } = await callUntilAnswered("RulesService/ListOptions", {});
const opponents = new Opponents(listing, load().setup);
const form = new SetupForm(presets, options, opponents, load().setup, deal, explain);

/** Of the match in play, or of the call that the form waits for. */
let activity = new AbortController();
/** @type {{review: MatchReview, levelNews: Promise<string>} | undefined} While a match sets the level. */
let levelUpdate;

/** A stored match may name an agent that the server has since lost. @param {string} wanted */
const available = (wanted) => (agents.some(({ name }) => name === wanted) ? wanted : defaultAgent);

/** @param {"setup" | "match"} screen */
function show(screen) {
  byId("setup").hidden = screen !== "setup";
  for (const id of ["match", "match-menu", "match-title"]) byId(id).hidden = screen !== "match";
}

/** Stop whatever is under way, and give the signal for what comes next. */
function startActivity() {
  activity.abort();
  activity = new AbortController();
  byId("setup-wait").hidden = true;
  return activity.signal;
}

function drawKeptMatch() {
  const match = savedMatch();
  byId("kept").hidden = !match;
  byId("kept-note").textContent = match?.isOver
    ? "Your last match is over."
    : "Your match is kept.";
  byId("resume").textContent = match?.isOver ? "See its result" : "Back to your match";
}

function showSetup() {
  startActivity();
  show("setup");
  drawKeptMatch();
  form.refresh();
  byId("deal").focus({ preventScroll: true });
}

/** Such as "Whot · Nigerian with house rules". @param {GameState} state @param {string} preset */
function titleOf(state, preset) {
  const name = gameOf(state);
  const entry = CATALOGUE[name];
  const usual = presets[name].find((/** @type {any} */ each) => each.preset === preset);
  const imposed = largeTable({ game: name, players: state.table.players })?.rules;
  const isChanged = usual && hasHouseRules(state.table[name].rules, { ...usual, ...imposed });
  const house = isChanged ? " with house rules" : "";
  return `${entry.title} · ${entry.presets[preset]?.title ?? preset}${house}`;
}

/**
 * A finished match's review, and what it does to the level. For the level's sake, that review goes
 * on after the person has left the table.
 * @param {GameState} state @param {SavedMatch} match @param {AbortSignal} signal
 */
function endMatch(state, match, signal) {
  if (!match.follows) return { review: new MatchReview(match.record, signal) };
  const review = new MatchReview(match.record);
  const levelNews = learnLevel(gameOf(state), match, review).finally(() => {
    if (levelUpdate?.review === review) levelUpdate = undefined;
    form.refresh();
  });
  return (levelUpdate = { review, levelNews });
}

/** @param {AbortSignal} signal */
async function waitForLevel(signal) {
  if (!levelUpdate) return;
  const note = byId("setup-wait");
  levelUpdate.review.watch((share) => {
    note.textContent = `Going over your last match, to set the bots' level: ${percent(share)}`;
  });
  note.hidden = false;
  await levelUpdate.levelNews;
  signal.throwIfAborted();
  note.hidden = true;
}

/** @param {GameState} state @param {SavedMatch} match @param {AbortSignal} signal */
async function play(state, match, signal) {
  const name = gameOf(state);
  const agent = available(match.agent);
  const { isAdjustable } = agents.find(({ name }) => name === agent) ?? {};
  const personality = personalities.find(({ name }) => isAdjustable && name === match.personality);
  const strength = isAdjustable ? match.level?.strength : undefined;
  const title = TEST_AGENTS[agent]?.title.toLowerCase() ?? agent;
  const level = strength === undefined ? title : `strength ${strength}`;
  const bots = personality ? `${personality.name} ${level}` : level;
  byId("match").dataset.game = name;
  byId("match-title").textContent = `${titleOf(state, match.preset)} · ${bots} bots`;
  clearTable();
  writeRules(state.table);

  /** @type {{review: MatchReview, levelNews?: Promise<string>} | undefined} */
  let ending;
  /** @param {Partial<SavedMatch>} changes */
  function keep(changes) {
    if (signal.aborted) return;
    saveMatch((match = { ...match, ...changes }));
    // At once, as the person may leave while the last move is still being shown.
    if (match.isOver) ending ??= endMatch(state, match, signal);
  }
  /** @param {object} view @param {AbortSignal} signal */
  const advise = (view, signal) =>
    callSignedIn(
      "BotService/GetMove",
      { ...view, agent: available(HINT_AGENT), explain: true },
      signal,
    );
  const frontend = new Frontend(GAMES[name], advise, match, keep, signal);
  claimMatch();
  keep({ record: state.record, isOver: Boolean(state.table.outcome) });
  show("match");
  byId("table").focus({ preventScroll: true });
  const end = await playMatch(
    state,
    { agent, personality: personality?.name, strength },
    (method, request) => callUntilAnswered(method, request, signal),
    frontend,
  );
  signal.throwIfAborted();
  const { review, levelNews } = ending;
  await frontend.finish(end, review, levelNews);
  // Until the level is set, a reload must still find the match.
  Promise.resolve(levelNews).then(() => {
    if (savedMatch()?.record === match.record) saveMatch(undefined);
    drawKeptMatch();
  });
  await pressesOver(signal);
  showSetup();
}

/**
 * Go on with a game from the server. If the server refuses, go back to the form.
 * @param {string} method @param {object} request
 * @param {(state: GameState, signal: AbortSignal) => unknown} use @param {string} [excuse]
 */
async function withGame(method, request, use, excuse = "") {
  const signal = startActivity();
  form.hideError();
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
    if (savedMatch() && !savedMatch().isOver) {
      await pressesOver(signal);
      if (!(await ask("give-up"))) return byId("resume").focus();
      signal.throwIfAborted();
    }
    if (follows) await waitForLevel(signal);
    const bots = { agent, personality, follows, level: opponents.startMatch(game) };
    await play(state, { record: "", ...bots, preset, resultsSeen: 0 }, signal);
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
    (state, signal) => play(state, match, signal),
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
// A deal that is still waiting would no longer be the one that the form shows.
byId("setup-form").addEventListener("input", startActivity);
byId("resume").onclick = resume;
byId("open-rules").onclick = openRules;
onMatchClaimed(giveWay);
offerPaces();
if (savedMatch()) resume();
else show("setup");
