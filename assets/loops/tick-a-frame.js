// Paste your own loop here. It must call
// scope.tick(seconds) where it updates,
// and scope.draw() where it draws.
function loop() {
  scope.tick(1 / 60);
  scope.draw();
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop);
