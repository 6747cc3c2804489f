// Each frame sets a timer for the next.
const FPS = 60;
function loop() {
  scope.tick(1 / FPS);
  scope.draw();
  setTimeout(loop, 1000 / FPS);
}
setTimeout(loop);
