// Each tick is as long as the last frame.
let previous = performance.now();
function loop(now) {
  const delta = (now - previous) / 1000;
  previous = now;
  scope.tick(delta);
  scope.draw();
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop);
