import { Violation } from "../violation.ts";
import { fromRgb565, fromThreeBytes, indexOf, MADCTL } from "./display-ram.ts";
import type { PanelModel } from "./models.ts";

export enum Command {
  Nop = 0x00,
  SleepIn = 0x10,
  SleepOut = 0x11,
  InversionOff = 0x20,
  InversionOn = 0x21,
  DisplayOff = 0x28,
  DisplayOn = 0x29,
  Columns = 0x2a,
  Rows = 0x2b,
  WriteRam = 0x2c,
  Madctl = 0x36,
  Colmod = 0x3a,
}

const PARAMETER_COUNTS: Partial<Record<number, number>> = {
  [Command.Columns]: 4,
  [Command.Rows]: 4,
  [Command.Madctl]: 1,
  [Command.Colmod]: 1,
};
/** By the low bits of COLMOD. */
const BYTES_PER_PIXEL: Partial<Record<number, number>> = { 5: 2, 6: 3 };

type Range = [first: number, last: number];

/** The registers of the panel's controller, and how far it has got with the present command. */
export interface Controller {
  isAwake: boolean;
  isOn: boolean;
  isInverting: boolean;
  madctl: number;
  bytesPerPixel: number;
  columns: Range;
  rows: Range;
  column: number;
  row: number;
  command: number;
  /** The bytes so far of a pixel or of the parameters: the last four, and how many. */
  gathered: number;
  count: number;
}

export function controllerAfterReset({ ramWidth, ramHeight }: PanelModel): Controller {
  // prettier-ignore
  return {
    isAwake: false, isOn: false, isInverting: false, madctl: 0, bytesPerPixel: 3,
    columns: [0, ramWidth - 1], rows: [0, ramHeight - 1], column: 0, row: 0,
    command: Command.Nop, gathered: 0, count: 0,
  };
}

function parameterCount(model: PanelModel, command: number): number {
  const count = command in Command ? (PARAMETER_COUNTS[command] ?? 0) : model.tuning[command];
  if (count === undefined) throw new Violation(`Panel command ${command.toString(16)} is unknown`);
  return count;
}

function wrongCount(model: PanelModel, { command, count }: Controller): Violation {
  const wanted = parameterCount(model, command);
  return new Violation(`Panel command ${command.toString(16)} takes ${wanted} bytes, not ${count}`);
}

function openWindow(model: PanelModel, state: Controller): void {
  const { ramWidth, ramHeight } = model;
  const limits = state.madctl & MADCTL.MV ? [ramHeight, ramWidth] : [ramWidth, ramHeight];
  [state.columns, state.rows].forEach(([first, last], axis) => {
    if (first <= last && last < limits[axis]) return;
    throw new Violation(`The window ${first}-${last} lies outside the panel's RAM`);
  });
  state.column = state.columns[0];
  state.row = state.rows[0];
}

export function takeCommand(model: PanelModel, state: Controller, command: number): void {
  // Pixels may stop anywhere, but parameters may not.
  if (state.count < parameterCount(model, state.command)) throw wrongCount(model, state);
  parameterCount(model, command);
  state.command = command;
  state.gathered = state.count = 0;
  if (command === Command.WriteRam) openWindow(model, state);
  else if (command === Command.SleepIn || command === Command.SleepOut) {
    state.isAwake = command === Command.SleepOut;
  } else if (command === Command.DisplayOff || command === Command.DisplayOn) {
    state.isOn = command === Command.DisplayOn;
  } else if (command === Command.InversionOff || command === Command.InversionOn) {
    state.isInverting = command === Command.InversionOn;
  }
}

function takeParameter(model: PanelModel, state: Controller): void {
  const { command, gathered, count } = state;
  const wanted = parameterCount(model, command);
  if (count > wanted) throw wrongCount(model, state);
  if (count < wanted) return;
  if (command === Command.Columns) state.columns = [gathered >>> 16, gathered & 0xffff];
  else if (command === Command.Rows) state.rows = [gathered >>> 16, gathered & 0xffff];
  else if (command === Command.Madctl) state.madctl = gathered;
  else if (command === Command.Colmod) {
    const bytes = BYTES_PER_PIXEL[gathered & 7];
    if (!bytes) throw new Violation(`COLMOD ${gathered.toString(16)} is not modelled`);
    state.bytesPerPixel = bytes;
  }
}

/** Gives true if the byte completed a pixel. */
export function takeData(
  model: PanelModel,
  state: Controller,
  ram: Uint32Array,
  byte: number,
): boolean {
  state.gathered = (state.gathered << 8) | byte;
  state.count++;
  if (state.command !== Command.WriteRam) {
    takeParameter(model, state);
    return false;
  }
  if (state.count < state.bytesPerPixel) return false;
  const pixel = state.count === 2 ? fromRgb565(state.gathered) : fromThreeBytes(state.gathered);
  ram[indexOf(model, state.madctl, state.column, state.row)] = pixel;
  state.gathered = state.count = 0;
  if (state.column++ === state.columns[1]) {
    state.column = state.columns[0];
    if (state.row++ === state.rows[1]) state.row = state.rows[0];
  }
  return true;
}
