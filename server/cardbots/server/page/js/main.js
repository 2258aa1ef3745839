// Starts the page, and moves between the setup form and a match. The game loop is in match.js.

import { ApiError } from "./api.js";
import { CATALOGUE } from "./catalogue.js";
import { byId, el, setChildren } from "./dom.js";
import { Frontend } from "./frontend.js";
import { gameOf, playMatch } from "./match.js";
import { PACES, setPace } from "./pace.js";
import { writeRules } from "./rules-text.js";
import { SetupForm, startRequest } from "./setup.js";
import { load, save } from "./storage.js";
import { clearTable } from "./table.js";
import { callSignedIn, insist } from "./trouble.js";
import { whist } from "./whist.js";
import { whot } from "./whot.js";

/** @import {SavedMatch, Setup} from "./storage.js" */
/** @import {Agent, GameState} from "./types.js" */

const GAMES = { whist, whot };
const HINT_AGENT = "expert";

/** @type {{agents: Agent[], defaultAgent: string, personalities: Agent[]}} */
const { agents, defaultAgent, personalities } = await insist("BotService/ListAgents", {});
const presets = await insist("RulesService/ListPresets", {});
const { options } = await insist("RulesService/ListOptions", {});
const offer = { presets, options, agents, defaultAgent, personalities };
const form = new SetupForm(offer, load().setup, deal);

/** The unfinished match, or the one just finished. */
let current = load().match;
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
  byId("resume").hidden = !current;
  byId("deal").focus({ preventScroll: true });
}

/** @param {GameState} state @param {SavedMatch} match @param {AbortSignal} signal */
async function sit(state, match, signal) {
  const name = gameOf(state);
  const agent = available(match.agent);
  const { isAdjustable } = agents.find(({ name }) => name === agent) ?? {};
  const personality = personalities.find(({ name }) => isAdjustable && name === match.personality);
  const bots = personality ? `${personality.name} ${agent}` : agent;
  const { title, presets } = CATALOGUE[name];
  byId("match").dataset.game = name;
  byId("match-title").textContent =
    `${title} · ${presets[match.preset]?.title ?? match.preset} · ${bots} bots`;
  clearTable();
  writeRules(state.table);

  /** @param {string} record */
  const keep = (record) => save({ match: (current = { ...match, record }) });
  /** @param {object} view @param {AbortSignal} signal */
  const advise = (view, signal) =>
    callSignedIn(
      "BotService/GetMove",
      { ...view, agent: available(HINT_AGENT), explain: true },
      signal,
    );
  const frontend = new Frontend(GAMES[name], advise, keep, signal);
  keep(state.record);
  show("match");
  byId("table").focus({ preventScroll: true });
  const end = await playMatch(
    state,
    { agent, personality: personality?.name },
    (method, request) => insist(method, request, signal),
    frontend,
  );
  await frontend.showResult(end);
  save({ match: (current = undefined) });
  showSetup();
}

/**
 * Get a game from the server and play it. If the server refuses, go back to the form.
 * @param {string} method @param {object} request @param {SavedMatch} match @param {string} [excuse]
 */
async function enter(method, request, match, excuse = "") {
  const signal = standUp();
  try {
    await sit(await callSignedIn(method, request, signal), match, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    showSetup();
    form.showError(excuse + error.message);
  }
}

/** @param {Setup} setup */
function deal(setup) {
  save({ setup });
  enter("RulesService/StartGame", startRequest(setup), {
    record: "",
    agent: setup.agent,
    personality: setup.personality,
    preset: setup.preset,
  });
}

function resume() {
  if (!current) return;
  enter(
    "RulesService/GetGame",
    { record: current.record },
    current,
    "your saved match cannot be opened: ",
  );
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
byId("open-rules").onclick = () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal();
offerPaces();
if (current) resume();
else show("setup");
