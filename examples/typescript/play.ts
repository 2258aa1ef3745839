// Plays both games with clients generated from the .proto files. The service deals and referees.
// The same code runs in a browser. Usage: npm ci && npm start [-- URL]
import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient, type Transport } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { BotService } from "./gen/cardbots/v1/bot_service_pb.js";
import { RulesService, type StartGameRequestSchema } from "./gen/cardbots/v1/rules_service_pb.js";

async function play(transport: Transport, setup: MessageInitShape<typeof StartGameRequestSchema>) {
  const rules = createClient(RulesService, transport);
  const bots = createClient(BotService, transport);

  let state = await rules.startGame(setup);
  while (state.view) {
    const { move } = await bots.getMove({ view: state.view.view }, { timeoutMs: 5000 });
    state = await rules.applyMove({ record: state.record, move });
  }
  const { game, outcome, scores } = state.table!;
  console.log(`${game.case}: won by seat ${outcome!.winners}, scores ${scores.join(" ")}`);
}

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8080";

// One port speaks both protocols: Connect, here with JSON, and gRPC-Web.
await play(createConnectTransport({ baseUrl }), {
  game: { case: "whot", value: { rules: { preset: "nigerian" }, players: 3 } },
});
await play(createGrpcWebTransport({ baseUrl }), {
  game: { case: "whist", value: { rules: { preset: "romanian", roundSizes: [1, 2, 3, 8] } } },
});
