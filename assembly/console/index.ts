// What a cart gets from "rdc-tetris/console". Only what it uses takes flash or RAM.
export * from "./arrays";
export * from "./bit-stream";
export * from "./buttons";
export * from "./contract";
export * from "./digits";
export * from "./drawing";
export * from "./hal";
export * from "./random";
export * from "./serial";
export * from "./shapes";
export * from "./sprites";
export * from "./stored";
export * from "./time";
