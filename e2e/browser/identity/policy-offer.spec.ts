import { expect, PHONE, test } from "../../support/browser";
import { button, regionOf } from "../../support/review-page";

test("owners are offered three policies when a teammate joins, until one of them chooses", async ({ team, open }) => {
  const phone = await open(team.owner, "/", PHONE);
  const offer = regionOf(phone, "Choose a policy");
  await expect(phone.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await expect(offer).toBeHidden();

  const desk = await open(await team.addMember("Second Owner", "owner"), "/");
  await expect(regionOf(desk, "Choose a policy")).toBeVisible();
  await expect(offer.getByRole("button")).toHaveText(["Choose"]);
  await button(phone, "Choose").tap();
  await expect(offer.getByRole("button", { pressed: true })).toContainText("Anyone approves");
  await offer.getByRole("button", { name: /low-risk plans.*Recommended/ }).tap();
  await expect(phone.getByText("In force in Storefront: Authors approve low-risk plans.")).toBeVisible();
  await expect(regionOf(desk, "Choose a policy")).toBeHidden();

  await phone.getByRole("link", { name: "See the policy" }).tap();
  const presets = regionOf(phone, "Who approves a plan");
  await expect(presets.getByRole("button", { pressed: true })).toContainText("low-risk plans");
  await phone.getByRole("switch", { name: "Authors may approve" }).tap();
  await presets.getByRole("button", { name: "Anyone approves" }).tap();
  await expect(button(phone, "Save policy")).toBeHidden();
  await expect(phone.getByRole("switch", { name: "Authors may approve" })).toBeChecked();
  expect((await team.agent.api.agent.whoami.query()).project.policy.rules).toEqual([]);
});
