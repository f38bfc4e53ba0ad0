import { expect, test } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { Subject } from "../../cli/run/subject.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, marked } from "./support.ts";

const cartOf = (code: string) => `import { send } from "rdc-tetris/console";
class Point { x: i32 = 0; }
const point = new Point();
const counts = [0, 0, 0, 0, 0, 0];
let calls = 0;
function next(): i32 { return calls++; }
function found(): Point { calls++; return point; }
function list(): i32[] { calls++; return counts; }
counts[next()]++;
export function start(): void {
  ${code}
  send(\`\${calls} \${point.x} \${counts.join()}\`);
}
export function step(): void {}
export function draw(): void {}`;

test("a call in what ++ or += changes runs once, as in JavaScript", async () => {
  const source = cartOf(`counts[next()] += 2;
    if (calls) --counts[calls++];
    list()[next()] |= 4;
    found().x++;
    for (let i = 0; i < 2; i++) found().x += 3;
    if (++counts[i32(5.5)] == 1) calls += 100;`);
  const subject = await Subject.of(cartWith("once", source));
  for (const on of HOSTS) expect(play(subject, on, "at 9 end").text).toBe("108 7 1,2,-1,0,4,1");
});

test("inside a larger expression it is refused at its line", async () => {
  const source = cartOf("if (++counts[next()] > 3) calls = 0; // here");
  await expect(prepareCart(cartWith("twice", source))).rejects.toMatchObject({
    problems: [{ place: marked(source, "here"), message: expect.stringContaining("next() would") }],
  });
});
