// Two tabs' progress, and taking games back, with no browser.
import { expect, test, vi } from "vitest";
import { Input, Mode, Setting } from "../../sim/tetris/contract.ts";
import { INPUTS } from "../../sim/console/names.ts";
import { Random } from "../../sim/console/random.ts";
import { writeScript } from "../../sim/console/script/write.ts";
import { MODES } from "../support/game.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { keyGroupsOf } from "../../sim/tetris/web/actions.ts";
import { Options } from "../../sim/web/storage/options.ts";
import { replayed } from "./browser.ts";
import { Tab, useStorage } from "./tab.ts";

useStorage();

test.each([
  "not JSON",
  "null",
  '{"version":1,"data":null}',
  '{"version":1,"data":"AAAA"}',
  '{"version":1,"data":{"left":7}}',
  '{"version":2,"data":{}}',
])("no stored value takes %s for its own", (text) => {
  const { cartStorage, live } = new Tab();
  new Options(cartStorage, keyGroupsOf(live.cart), "play");
  expect(cartStorage.values.size).toBe(6);
  for (const [key, value] of cartStorage.values) expect(value.parse(text), key).toBeUndefined();
});

test("settings and records are merged, even if neither tab has heard of the other's", () => {
  const [one, other] = [new Tab(), new Tab()];
  one.set(Setting.RepeatDelay, 100);
  other.set(Setting.Ghost, 0);
  const scores = [one, other].map((tab) => tab.play(Mode.Marathon, 99).live.cart.exports.score());
  one.progress.keep();
  const { setting, recordOf } = new Tab().live.cart.exports;
  expect([setting(Setting.RepeatDelay), setting(Setting.Ghost)]).toEqual([100, 0]);
  const records = [0, 1, 2].map((place) => recordOf(Mode.Marathon, place));
  expect(records).toEqual([Math.max(...scores), Math.min(...scores), 0]);
});

test("another tab's setting waits for the next game, and costs no replay", () => {
  const one = new Tab().play(Mode.Arcade, 2).play(Mode.Marathon, 3);
  const { recording, previous } = one.live;
  new Tab().set(Setting.RepeatRate, 100);
  one.hear();
  one.drop(1);
  expect(one.live.recording).toBe(recording);
  expect(one.live.previous).toBe(previous);
  expect(replayed(writeScript(recording, "test")).result).toEqual(resultOf(one.live.cart));

  one.live.tap(Input.Retry);
  expect(one.live.previous).toBe(recording);
  for (const { live } of [one, new Tab()]) {
    expect(live.cart.exports.setting(Setting.RepeatRate)).toBe(100);
  }
});

test("a finished tab that closes last leaves the other's paused game", () => {
  const finished = new Tab().play(Mode.Arcade, 99);
  const paused = new Tab().play(Mode.Marathon, 3);
  paused.progress.keep();
  finished.progress.keep();
  expect(new Tab().game).toBe(paused.game);
});

test.each([
  ["has gone on with its game", (tab) => tab.drop(2)],
  ["has ended its game", (tab) => tab.drop(99)],
  ["plays another game", (tab) => tab.play(Mode.Arcade, 2)],
])("closing a forgotten tab changes nothing if another %s", (_, play) => {
  const forgotten = new Tab().play(Mode.Marathon, 2);
  play(new Tab());
  const stored = () => {
    const { live, progress, game } = new Tab();
    return [live.hasProgress && game, progress.aside.games];
  };
  const before = stored();
  forgotten.progress.keep();
  forgotten.hear();
  forgotten.progress.keep();
  expect(stored()).toEqual(before);
});

test("a reloaded tab has its own game, though another has put it aside", () => {
  const [tab, other] = [new Tab().play(Mode.Marathon, 2), new Tab().play(Mode.Arcade, 2)];
  let note;
  vi.stubGlobal("sessionStorage", { getItem: () => note, setItem: (_, text) => (note = text) });
  tab.progress.keep();
  const reloaded = new Tab();
  expect(reloaded.live.phase).toBe("launch");
  expect(reloaded.allGames()).toEqual([tab.game, other.game]);
});

test("Take back returns Practice's steps, to undo and to redo", () => {
  const tab = new Tab().play(Mode.Practice, 0);
  const stages = [tab.game, tab.drop(1).game, tab.drop(1).game, tab.drop(1).game];
  tab.history.move(-1);
  tab.play(Mode.Practice, 1).progress.takeBack();
  const moved = (pieces) => {
    tab.history.move(pieces);
    return stages.indexOf(tab.game);
  };
  expect([1, -1, -1, -1].map(moved)).toEqual([3, 2, 1, 0]);
  tab.live.tap(Input.Retry);
  expect([-1, 1].map((pieces) => tab.history.canMove(pieces))).toEqual([false, false]);
});

test("a game that is taken back under new settings keeps its own, and its whole replay", () => {
  const tab = new Tab().play(Mode.Marathon, 3);
  const { live, progress } = tab;
  const rate = () => live.cart.exports.setting(Setting.RepeatRate);
  const [usual, { block }] = [rate(), live.recording];
  progress.keep(({ exports }) => exports.useFastPreset());
  live.tap(Input.Retry);
  expect(rate()).toBe(0);
  progress.takeBack();
  tab.drop(1);
  expect([rate(), live.recording.block]).toEqual([usual, block]);
  expect(replayed(writeScript(live.recording, "test")).result).toEqual(resultOf(live.cart));
  live.tap(Input.Retry);
  expect(rate()).toBe(0);
});

test("however two tabs take turns, each one's unfinished game can be had back", () => {
  const random = new Random(1);
  const tabs = [new Tab(), new Tab()];
  for (let turn = 0; turn < 80; turn++) {
    const tab = random.pick(tabs);
    if (random.below(2)) tab.hear();
    if (tab.live.phase === "paused" && random.below(6)) tab.drop(random.pick([1, 1, 99]));
    else tab.play(random.pick([Mode.Marathon, Mode.Arcade]), random.pick([0, 2, 3]));

    const stored = ["progress", "aside"].map((name) => `rdc-tetris.${name}`);
    const before = stored.map((key) => localStorage.getItem(key));
    const wanted = tabs.filter(({ live }) => live.hasProgress).map(({ game }) => game);
    expect(new Tab().allGames(), `turn ${turn}`).toEqual(expect.arrayContaining(wanted));
    stored.forEach((key, index) => localStorage.setItem(key, before[index]));
  }
});

test("in every mode that one plays alone, a restart can be taken back after a reload", () => {
  const modes = [...MODES.values()].filter((mode) => mode !== Mode.Demo && mode !== Mode.Link);
  for (const mode of modes) {
    const tab = new Tab().play(mode, 3);
    const { game } = tab;
    tab.live.tap(Input.Retry);
    const reloaded = new Tab();
    reloaded.progress.takeBack();
    expect(reloaded.game, Mode[mode]).toBe(game);
  }
});

test("through undoing, taking back and another tab's settings, a game's replay stays true", () => {
  const random = new Random(2);
  const [tab, other] = [new Tab(), new Tab()];
  const { live, progress, history } = tab;
  const inputs = [...INPUTS.values(), Input.Hard, Input.Hard, 0, 0, 0];
  const modes = [...MODES.values(), Mode.Practice, Mode.Practice];
  const events = [
    () => live.newGame(random.pick(modes)),
    () => history.move(random.pick([-1, -1, 1])),
    () => progress.aside.games.length && progress.takeBack(),
    () => other.set(Setting.RepeatRate, random.below(50)),
    () => tab.hear(),
  ];
  for (let event = 1, time = 0; event <= 1200; event++) {
    time += random.pick([0, 3, 17, 90, 300]);
    if (random.below(8)) live.setInputs(random.pick(inputs), time);
    else random.pick(events)();
    if (event % 30) continue;
    const { result } = replayed(writeScript(live.recording, "test"));
    expect(result, `event ${event}`).toEqual(resultOf(live.cart));
  }
});
