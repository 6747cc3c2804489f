// A frame that comes too early is skipped.
const FRAME_MS = 1000 / 60;
let previous = 0;
function loop(now) {
  if (now - previous >= FRAME_MS) {
    previous = now;
    scope.tick(FRAME_MS / 1000);
    scope.draw();
  }
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop);
