// Every tick that is due gets run.
const STEP_MS = 1000 / 60;
let previous = Date.now();
let saved = 0;
function loop() {
  const now = Date.now();
  saved += now - previous;
  previous = now;
  while (saved >= STEP_MS) {
    scope.tick(STEP_MS / 1000);
    saved -= STEP_MS;
  }
  scope.draw();
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop);
