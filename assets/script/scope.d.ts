// The types of what a script is given beyond a browser's own globals.

declare const scope: {
  /** Steps the scene by that many seconds. */
  tick(seconds: number): void;
  /** Draws the scene that far from the previous state to the current one. The default is 1. */
  draw(alpha?: number): void;
  sleep(milliseconds: number): void;
  /** Is true until the run's time is over. */
  running(): boolean;
};
