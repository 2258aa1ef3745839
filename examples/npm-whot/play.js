// Seats our bots in someone else's engine: the npm package `whot`, which keeps no move log and throws
// on any illegal move. Usage: npm ci && npm start [-- URL [GAMES]]
import Game from "whot";

const url = (process.argv[2] ?? "http://127.0.0.1:8080").replace(/\/$/, "");
const games = Number(process.argv[3] ?? 6);

// How that engine plays, in our terms.
const rules = { preset: "nigerian", handSize: 4, defence: "none", finishOnAction: false };

// Its shapes are capitalised, which the service reads as they are.
const spelt = (card) => `${card.shape}-${card.value}`;
const shapeOf = (suit) => suit[0].toUpperCase() + suit.slice(1);

async function getMove(game, players, player) {
  const top = game.pile.top();
  const view = {
    rules,
    seat: players.indexOf(player),
    hand: player.hand().map(spelt),
    handSizes: players.map((each) => each.hand().length),
    topCard: spelt(top),
    calledSuit: top.iNeed,
    pendingPick: player.toPick,
    marketSize: game.market.count(),
  };
  const response = await fetch(`${url}/cardbots.v1.BotService/GetMove`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ whot: view }),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

function deal(noOfPlayers) {
  const game = new Game({ noOfPlayers });
  // The engine may turn up a Whot, and then has no call for it.
  return game.pile.top().shape === "Whot" ? deal(noOfPlayers) : game;
}

async function play(noOfPlayers) {
  const game = deal(noOfPlayers);
  const players = [];
  game.turn.all((player) => players.push(player));

  for (let turns = 1; ; turns++) {
    const player = game.turn.next();
    // The engine gives a general market's draws a turn each. There is nothing to decide in them.
    const { move, handIndex } =
      player.toPick === 1 ? { move: { draw: true } } : await getMove(game, players, player);
    if (move.draw) {
      player.pick();
      game.turn.switch();
      continue;
    }
    // A last Whot needs no call under our rules, but this engine wants one.
    const card = player.play(handIndex, shapeOf(move.call ?? "circle"));
    if (player.empty()) return `player ${player.id} of ${noOfPlayers} wins after ${turns} turns`;
    game.turn.execute(card);
  }
}

for (let number = 1; number <= games; number++) {
  console.log(`game ${number}: ${await play(2 + (number % 3))}`);
}
