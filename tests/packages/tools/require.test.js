// Jest loads modules by itself, and its `require` takes only CommonJS.

const cardbots = require("cardbots");
const lite = require("cardbots/lite");

test("the engine answers", async () => {
  const bots = await cardbots.load();
  await expect(bots.getMove({ agent: "nobody" })).rejects.toThrow(cardbots.UnknownAgentError);
  expect((await bots.listAgents()).agents).not.toHaveLength(0);
  await bots.close();
}, 300_000);

test("the lite engine answers, with the same errors", async () => {
  const bots = await lite.load();
  await expect(bots.getMove({ agent: "nobody" })).rejects.toThrow(cardbots.UnknownAgentError);
  await bots.close();
}, 300_000);

test.each(["browser", "react-native"])("the script for %s has the same names", (platform) => {
  const other = require(`./node_modules/cardbots/${platform}.cjs`);
  expect(Object.keys(other)).toEqual(Object.keys(cardbots));
});
