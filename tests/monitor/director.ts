// Plays on a rig's board while a probe reads it. The board's time passes only with the probe's commands.

/** Runs a script between two commands: it yields the modelled ms for which it waits, or a condition. */
export function direct({ board, probe }, script: () => Generator, extraMs = 0) {
  const send = probe.send.bind(probe);
  const steps = script();
  let isDue = () => true;
  return new Promise<void>((resolve, reject) => {
    probe.send = (bytes) => {
      try {
        while (isDue()) {
          const { done, value } = steps.next();
          const until = board.now + value;
          isDue = done ? () => false : typeof value === "number" ? () => board.now >= until : value;
          if (done) resolve();
        }
      } catch (error) {
        reject(error);
      }
      if (extraMs && !board.isHalted) board.run(extraMs);
      send(bytes);
    };
  });
}

/** Waits until the probe has restarted the board, and the cart has had some steps. */
export function* untilFollowed({ board }) {
  yield () => board.isHalted;
  yield () => !board.isHalted;
  yield 10;
  yield () => board.readWord("replay_steps") > 10;
}

export function* press({ board }, buttons: number, ms = 30) {
  board.buttons = buttons;
  yield ms;
  board.buttons = 0;
  yield ms;
}
