// Here, each draw waits for the display.
const STEP = 1 / 50;
const LONGEST_DELTA = 0.25;
let previous = performance.now();
let saved = 0;
while (scope.running()) {
  const now = performance.now();
  const delta = (now - previous) / 1000;
  previous = now;
  saved += Math.min(delta, LONGEST_DELTA);
  while (saved >= STEP) {
    scope.tick(STEP);
    saved -= STEP;
  }
  scope.draw(saved / STEP);
}
