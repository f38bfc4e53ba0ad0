// A wrong edit is refused at the line that was written, which each case marks with `// here`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { CartProblems } from "../../compiler/problems.ts";
import { BUILD } from "../../compiler/paths.ts";
import { MODE_TABLE } from "../../sim/tetris/contract.ts";
import { copyWith, type Edit, newMode, newPiece, newSetting } from "./support.ts";

const inClassic = (field: string): Edit => [
  "declared/modes.ts",
  "points: [100, 200, 300, 400],",
  `${field}, // here`,
];
const mode = (fields: string) => newMode(`Mine = MODE_TABLE.add({\n${fields}, // here\n}),`);
const setting = (fields: string) => newSetting(`Mine = SETTING_TABLE.add({ ${fields} }), // here`);
const piece = (name: string, fields: string) =>
  newPiece(`${name} = PIECE_TABLE.add({ ${fields} }), // here`);
const title = (text: string): Edit => ["declared/words.ts", '"TETRIS",', `${text}, // here`];
const inHud = (code: string): Edit => ["core/draw-hud.ts", "print(word);", `${code}; // here`];

async function refusalOf(copy: string, modes?: string[]) {
  const error = await prepareCart(copy, modes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Error);
  return error;
}

it.each<[Edit, RegExp]>([
  [inClassic("gravity: 350"), /list in square brackets, like \[350\]/],
  [inClassic("gravity: [0.5]"), /whole number, but is 0.5/],
  [inClassic("gravity: [0]"), /from 1 to/],
  [inClassic("gravity: []"), /at least one/],
  [inClassic("gravity: [FAST]"), /FAST is not declared/],
  [inClassic('gravity: ["700"]'), /whole number/],
  [inClassic("gravity: [Math.floor(7 / 2)]"), /not a number/],
  [inClassic("gravty: [300]"), /no field gravty. There are .*gravity/],
  [inClassic("gravity: [300 200]"), /expected/],
  [inClassic("points: [-5]"), /from 0 to 9,999,999/],
  [inClassic("flags: Rule.Ghost"), /flags is given twice/],
  [inClassic("pieces: 0b1001111"), /like \[Piece.I, Piece.O\]/],
  [inClassic("pieces: [Piece.X]"), /no piece/],
  [inClassic("pieces: [Piece.Q]"), /Piece has no Q/],
  [mode("flags: Rule.Levels, points: [200000]"), /to 100,000/],
  [mode("flags: Rule.Gost"), /Rule has no Gost. It has .*Ghost/],
  [mode(`help: "${"x".repeat(31)}"`), /31 characters, and there is room for 30/],
  [mode('narrowName: "Longest"'), /7 characters in a line/],
  [mode("like: 14"), /earlier mode/],
  [mode("hiddenRows: 3"), /from 0 to 2/],
  [mode("swapsPerGame: 8"), /from 0 to 7/],
  [mode("keeps: Keeps.Times"), /give goalRows/],
  [mode("garbageRows: 5"), /goalRows must be at least/],
  [mode("flags: Rule.Autopilot"), /hiddenRows: 2/],
  [mode("like: Versus, levels: 11"), /from 1 to 10/],
  [mode("like: Versus, flags: GUIDELINE | MATCH_RULES"), /do not go together/],
  [newMode("Everlasting = MODE_TABLE.add({}), // here"), /11 characters, and there is room for 8/],
  [newMode("Bare, // here"), /Bare = MODE_TABLE.add/],
  [newMode("Sprint = MODE_TABLE.add({}), // here"), /a Sprint already/],
  [
    newMode([..."ABCDEF"].map((name) => `${name} = MODE_TABLE.add({}),`).join("\n") + " // here"),
    /at most 16/,
  ],
  [
    ["declared/modes.ts", "  Marathon =", "Mine = MODE_TABLE.add({}), // here\nMarathon ="],
    /at the end/,
  ],
  [["declared/modes.ts", "1 << 17,", "1 << 17,\nMine, // here"], /Mine = 1 << 18/],
  [["declared/modes.ts", "const NEVER", "let bombs = 0; // here\nconst NEVER"], /parts\/state.ts/],
  [setting('label: "Eleven long"'), /11 characters, and there is room for 10/],
  [setting('help: "No label"'), /needs a label/],
  [setting('label: "Speed", highest: 9'), /unit: Unit.Count/],
  [setting('label: "Speed", unit: Unit.Count, highest: 9, usual: 10'), /usual is 10/],
  [setting('label: "Speed", unit: Unit.Count, lowest: 1, highest: 9'), /usual is 0/],
  [setting('label: "Nine long", unit: Unit.Count, highest: 1000'), /room for 8/],
  [piece("P", 'picture: ["###", "###"]'), /1 to 5 cells, and this has 6/],
  [piece("P", 'picture: ["#o#"]'), /# for a cell/],
  [piece("P", 'picture: "###"'), /like \["###"\]/],
  [piece("P", 'picture: ["#....#"]'), /at most 5 cells wide/],
  [piece("P", 'picture: ["#"], colour: "pink"'), /like "#ff69b4"/],
  [piece("P", 'picture: ["#"], colour: Colour.Pink'), /Colour has no Pink/],
  [piece("P", 'picture: ["#"], color: Colour.Red'), /no field color. There are colour/],
  [piece("Plus", 'picture: ["#"]'), /one capital letter/],
  [title('"Ada Lovelace"'), /12 characters, and there is room for 11/],
  [title('"陳"'), /"陳", which is not in the screen's font/],
  [title('"Two\\nlines"'), /2 lines/],
  [title('"{score}"'), /The marks are {number}/],
  [title("Ada"), /Ada is not declared/],
  [["contract.ts", "COLUMNS = 10;", "COLUMNS = 12; // here"], /must stay 10/],
  [inHud('print(ascii("陳"))'), /"陳", which is not in the screen's font/],
  [inHud('print(ascii("a~b"))'), /"~", which is not in the screen's font/],
  [inHud('print(ascii("{number} up"), 7)'), /marks work only in declared\/words.ts/],
  [inHud(`print(ascii("${"a".repeat(31)}"))`), /31 characters.*room for 30/],
  [inHud('drawRow(ascii("Ada Lovelace"), ink)'), /12 characters, and there is room for 11/],
  [inHud('drawRow("Ada", ink)'), /Add it to declared\/words.ts/],
  [inHud("print(`Score ${game.score}`)"), /Add it to declared\/words.ts/],
  [inHud('text(60, 0, "Ada Lovelace")'), /12 characters, and there is room for 8/],
  [inHud("text(pen.x, 0, `${game.score} €`)"), /"€", which is not in the screen's font/],
  [inHud('text(4, 0, "a_b", ink, 0, Font.Small)'), /"_", which is not in the screen's font/],
  [
    ["screen/margins.ts", "drawLabel(LABEL.next);", 'drawLabel(ascii("Up next")); // here'],
    /7 characters in a line, and there is room for 6/,
  ],
  [["parts/hooks.ts", "game.playedMs++;", "game.playdMs++; // here"], /playdMs/],
])("%j", async (edit, cause) => {
  const copy = copyWith(edit);
  const lines = readFileSync(join(copy, edit[0]), "utf8").split("\n");
  const place = `${edit[0]}:${lines.findIndex((line) => line.includes("// here")) + 1}`;
  const error = await refusalOf(copy);
  expect(error).toBeInstanceOf(CartProblems);
  expect(error.problems).toEqual([{ place, message: expect.stringMatching(cause) }]);
  expect(error.message).not.toContain("WARNING");
});

it("names a mode that does not exist, and wants at least one", async () => {
  const copy = copyWith();
  expect((await refusalOf(copy, ["clasic"])).message).toMatch(
    /"clasic", but the modes are classic,/,
  );
  expect((await refusalOf(copy, [])).message).toMatch(/at least one/);
});

it("says what takes the RAM, and names modes", async () => {
  const hoards = Array.from({ length: 4 }, (_, at) => `const H${at} = memory.data(400);`);
  const copy = copyWith([
    "parts/hooks.ts",
    "export function onTick(): void {",
    `${hoards.join("\n")}\n$& game.score += load<u8>(H0 + game.lines + H1 + H2 + H3);`,
  ]);
  const { message } = await refusalOf(copy);
  expect(message).toMatch(/^cart.json: The cart needs too much RAM/);
  expect(message).toMatch(/1,600 {2}parts\/hooks.ts\n.*the bot, for practice, demo, versus/s);
  expect(message).toContain("--modes classic,marathon");
  expect(message).not.toContain("block.ts");
});

it("the command does not run the declarations, so a slip in them cannot stop it from starting", () => {
  const [{ help }] = MODE_TABLE.rows;
  expect(readFileSync(join(BUILD, "commands.js"), "utf8").includes(help)).toBe(false);
});
