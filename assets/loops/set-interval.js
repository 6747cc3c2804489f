// A timer ticks, and the display draws.
function update() {
  scope.tick(1 / 60);
}
function render() {
  scope.draw();
  requestAnimationFrame(render);
}
setInterval(update, 1000 / 60);
requestAnimationFrame(render);
