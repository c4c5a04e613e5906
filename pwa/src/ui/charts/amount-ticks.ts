const STEPS = 3;
const RUPEE = 100;

/** Round amounts for a chart's axis, in paise: whole rupees, evenly spaced, that take in zero and every amount. */
export function amountTicks(amounts: number[]): number[] {
  const least = amounts.reduce((a, b) => Math.min(a, b), 0);
  const most = amounts.reduce((a, b) => Math.max(a, b), RUPEE);
  const rough = Math.max(RUPEE, (most - least) / STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step =
    power * ([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((n) => n * power >= rough && (n * power) % RUPEE === 0) ?? 10);
  const ticks = [];
  for (let at = Math.floor(least / step); at <= Math.ceil(most / step); at++) ticks.push(at * step);
  return ticks;
}
