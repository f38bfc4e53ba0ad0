// AssemblyScript finds an interface's method only in a class that implements the interface. Where
// the method comes from a base class that does not, the call is compiled to `unreachable`.
import type { Class, Function as Method, FunctionPrototype, Program } from "assemblyscript";
import { placeOf } from "../asc/static-data.ts";
import type { Problem } from "../problems.ts";

function problemOf(implementer: Class, wanted: Class, member: string): Problem[] {
  const owner = (
    implementer.getMember(member) as FunctionPrototype | null
  )?.getBoundClassOrInterface();
  if (!owner || owner.isAssignableTo(wanted)) return [];
  const message =
    `${implementer.name} gets "${member}" from ${owner.name}, which does not implement ` +
    `${wanted.name}, and AssemblyScript cannot call it there. Write "implements ${wanted.name}" ` +
    `on ${owner.name}, or give ${implementer.name} its own "${member}".`;
  return [{ place: placeOf(implementer)!, message }];
}

/** Only for the methods and fields that the cart does reach through an interface. */
export function interfaceProblems(program: Program): Problem[] {
  return [...program.instancesByName.values()].flatMap((element) => {
    const method = element as Method;
    const wanted = method.overrideStub && method.getBoundClassOrInterface();
    if (!wanted) return [];
    return [...(wanted.implementers ?? [])]
      .filter((it) => !it.isInterface && !it.base?.isAssignableTo(wanted))
      .flatMap((it) => problemOf(it, wanted, method.declaration.name.text));
  });
}
