// A pretend training loop, whose loss becomes NaN at step 30.
for (let step = 1; step <= 40; step++) {
  const loss = step < 30 ? 3 / Math.sqrt(step) : "NaN";
  console.log(JSON.stringify({ step, loss, tokens: 4096 }));
}
