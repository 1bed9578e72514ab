import { expect, test } from "vitest";
import { load } from "../../../src/pipeline/load.ts";

test.each(["segment", "parse"])("%s refuses a flat variant that the model has not learnt", async (task) => {
  const model = await load("small", { threads: 1 });
  for (const variant of ["flat-none", "flat-direct"])
    await expect(model[task]("We met.", { variant })).rejects.toThrow(`small has learnt flat-orig, not ${variant}`);
  for (const variant of ["flat", "flat-orig"])
    expect(await model[task]("We met.", { variant })).toEqual(await model[task]("We met."));
});
