/** The chance of so many heads or more from a fair coin. */
export function signTest(heads: number, tails: number): number {
  const tosses = heads + tails;
  let [log, tail] = [-tosses * Math.LN2, 0];
  for (let count = 0; count <= tosses; count++) {
    if (count >= heads) tail += Math.exp(log);
    log += Math.log((tosses - count) / (count + 1));
  }
  return Math.min(tail, 1);
}
