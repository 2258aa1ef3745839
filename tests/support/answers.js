/** Each call's reply, less its timings, or else its error. */
export async function answers(bots, calls) {
  const timeless = (key, value) => (key === "elapsedMs" ? undefined : value);
  const all = [];
  for (const [method, request] of calls) {
    all.push(
      await bots[method](request).then(
        (reply) => ({ reply: JSON.parse(JSON.stringify(reply, timeless)) }),
        ({ name, code, reason, field, message }) => ({
          error: { name, code, reason, field, message },
        }),
      ),
    );
  }
  await bots.close();
  return all;
}
