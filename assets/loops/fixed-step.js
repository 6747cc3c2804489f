// It has fixed ticks, a cap and an alpha.
const STEP = 1 / 60;
const CAP = 8;
let previous = performance.now();
let saved = 0;
function loop(now) {
  saved += (now - previous) / 1000;
  previous = now;
  saved = Math.min(saved, CAP * STEP);
  while (saved >= STEP) {
    scope.tick(STEP);
    saved -= STEP;
  }
  scope.draw(saved / STEP);
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop);
