// A late frame runs up to five ticks,
// and no tick is ever given up.
const STEP_MS = 40;
const CAP = 5;
let due = performance.now();
while (scope.running()) {
  let ticks = 0;
  while (performance.now() >= due && ticks < CAP) {
    scope.tick(STEP_MS / 1000);
    due += STEP_MS;
    ticks += 1;
  }
  const early = Math.max(0, due - performance.now());
  scope.draw(1 - early / STEP_MS);
}
