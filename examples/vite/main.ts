// Three bots play a deal in the browser. Usage: npm install ../../dist/cardbots-*.tgz && npm start
import { load, type Bots } from "cardbots";

const status = document.querySelector("p")!;
const moves = document.querySelector("ol")!;

async function play(bots: Bots): Promise<number[]> {
  let state = await bots.startGame({ whot: { rules: { preset: "nigerian" }, players: 3 } });
  while (!state.table!.outcome) {
    const { move } = await bots.getMove({ ...state.view, agent: "medium" });
    const line = moves.appendChild(document.createElement("li"));
    line.textContent = `Seat ${state.table!.toMove}: ${JSON.stringify(move)}`;
    state = await bots.applyMove({ record: state.record, move });
  }
  return state.table!.outcome.winners!;
}

try {
  const bots = await load({
    onProgress({ stage, loaded, total }) {
      status.textContent = `${stage}: ${Math.round((100 * loaded) / total)}%`;
    },
  });
  const [winner] = await play(bots);
  status.textContent = `Seat ${winner} wins`;
  await bots.close();
} catch (error) {
  status.textContent = String(error);
}
