import { expect, test, type User } from "./user";

async function tapLamps(user: User, lamps: number[]): Promise<void> {
  for (const lamp of lamps) await user.cell(1, lamp).tap();
}

test("levers are taught one at a time, through Back, Undo, a reload and a double tap", async ({
  user,
  page,
}) => {
  await user.open("");
  await user.button("Levers and lamps").tap();
  await user.type("Lamps", "3");
  await user.type("Levers", "3");
  await user.button("Next").tap();
  await tapLamps(user, [1]);
  await user.button("Next").dblclick();
  await expect(user.status).toHaveText("Pull lever 1");
  await expect(user.answer).toContainText("does nothing so far");
  await tapLamps(user, [1, 2]);
  await user.button("Next").tap();

  await page.goBack();
  await expect(user.answer).toContainText("Lever 1 of 3 changes 2 lamps");
  await user.button("Next").tap();
  await tapLamps(user, [2, 1]);
  await user.reload();
  await user.undo();
  await tapLamps(user, [3]);
  await expect(user.answer).toContainText("Lever 2 of 3 changes 2 lamps");
  await user.button("Next").tap();
  await tapLamps(user, [3]);
  await expect(user.marked("press")).toHaveCount(0);

  await user.button("Next").tap();
  await user.expectAccessible();
  await user.expectKey("wiring", "1,2 2,3 3");
  await user.expectKey("board", "000");
  await user.button("Solve it").tap();
  await expect(user.answer).toContainText("Press lever 1 and lever 3");
});

test("a lesson on levers that have wires records the lamps that are tapped", async ({ user }) => {
  await user.open("wiring=1,2+2,3&board=000");
  await user.choose("Wiring");
  await user.button("Teach it").tap();
  await user.button("Next").tap();
  await tapLamps(user, [1, 3]);
  await user.expectKey("wiring", "1,3 2,3");
});

test("a lesson records which way each plate slid, and how far", async ({ user }) => {
  await user.open("");
  await user.button("Sliding plates that stop").tap();
  await user.type("Lamps", "2");
  await user.type("Levers", "2");
  const set = async (plate: number, position: number) => {
    await user.choose(`Set state ${position}`);
    await tapLamps(user, [plate]);
  };
  await user.button("Next").tap();
  await set(2, 7);
  await user.button("Next").tap();
  await set(1, 2);
  await set(2, 5);
  await user.button("Next").tap();
  await user.choose("Backwards");
  await set(2, 4);
  await user.button("Next").tap();
  await user.expectKey("wiring", "1,2*-2 2");
  await user.button("Solve it").tap();
  await expect(user.status).toHaveText("6 presses");
  await expect(user.answer.getByRole("listitem").first()).toContainText("Press lever");
});
