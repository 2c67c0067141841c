// The browser's link to its vendor's push service is simulated: subscriptions point at a loopback stand-in, and what that
// decrypts is handed to the service worker over DevTools. The worker, its notifications and the server are real.
import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import type { Receiver } from "../../support/receiver";

/** Gives every subscription that the page's browser makes from now on. */
async function simulatePushService(page: Page, receiver: Receiver) {
  const devices: ReturnType<Receiver["device"]>[] = [];
  await page
    .context()
    .exposeFunction("newSubscription", () => devices[devices.push(receiver.device()) - 1].subscription);
  await page.context().addInitScript(() => {
    const current = async () => {
      const json = JSON.parse(localStorage.getItem("subscription"));
      return json && { ...json, toJSON: () => json, unsubscribe: async () => localStorage.removeItem("subscription") };
    };
    PushManager.prototype.getSubscription = current;
    PushManager.prototype.subscribe = async () => {
      localStorage.setItem("subscription", JSON.stringify(await globalThis.newSubscription()));
      return current();
    };
  });
  return devices;
}

/** Resolves once it is shown: Chromium forgets a notification for good if it is asked for its list just before. */
async function handToWorker(page: Page, message: object) {
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const registrationId = await new Promise<string>((found) => {
    devTools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && found(first.registrationId),
    );
    void devTools.send("ServiceWorker.enable");
  });
  const worker = await page.evaluateHandle(() => ({
    hasShown: new Promise((done) => navigator.serviceWorker.addEventListener("message", () => done(true))),
  }));
  await devTools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data: JSON.stringify(message) });
  await worker.evaluate(({ hasShown }) => hasShown);
}

const shownOn = (page: Page) =>
  page.evaluate(async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, silent }) => `${title}${silent ? " (silent)" : ""}`);
  });

/** Only a real tap may open a window, so this gives the page that the worker asks for, and has no other effect. */
function pageOpenedByTap(page: Page) {
  const [worker] = page.context().serviceWorkers();
  return worker.evaluate(async () => {
    const [notification] = await globalThis.registration.getNotifications();
    notification.close = () => {};
    return new Promise((done) => {
      globalThis.clients.openWindow = done;
      globalThis.fetch = async () => Response.json({ result: {} });
      dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
    });
  });
}

test("a phone is set up, hears of a plan, and is left with no stale notification", async ({ team, open, receiver }) => {
  const reviewer = await team.addMember();
  const page = await open(reviewer, "/healthz", { ...PHONE, permissions: ["notifications"] });
  const devices = await simulatePushService(page, receiver);
  async function arrives(tag: string, headline: string) {
    const last = () =>
      devices
        .at(-1)
        .messages()
        .findLast((message) => message.tag === tag);
    await expect.poll(last).toMatchObject({ headline });
    await handToWorker(page, last());
  }
  const shows = (...titles: string[]) => expect.poll(() => shownOn(page)).toEqual(titles);
  const submit = (title: string) => team.agent.api.plan.submit.mutate({ markdown: `# ${title}` });
  const approve = ({ id, digest }) => team.owner.api.review.decide.mutate({ id, digest, decision: "approved" });

  await page.goto("/account/notifications");
  const manifest = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(manifest.errors).toEqual([]);
  for (const { src } of JSON.parse(manifest.data).icons)
    expect((await page.request.get(src)).headers()["content-type"]).toBe("image/png");
  await expect(page.getByText("A phone needs HTTPS for push")).toBeVisible();
  await page.getByRole("button", { name: "Turn on" }).tap();
  await page.getByRole("button", { name: "Send a test" }).tap();
  await arrives("test", "Notifications work");
  await shows("Notifications work");
  await page.getByRole("switch", { name: "Quiet hours" }).tap();
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await expect
    .poll(() => reviewer.api.notification.settings.query())
    .toMatchObject({ quietHours: { timeZone: "Asia/Tokyo" } });
  expect(await faultsOf(page)).toEqual([]);
  await reviewer.api.notification.update.mutate({ quietHours: null });

  await test.step("a subscription that its service has ended is renewed", async () => {
    devices[0].statuses.push(410);
    await expect(reviewer.api.push.test.mutate()).rejects.toThrow("has ended");
    await page.goto("/");
    await expect.poll(async () => (await reviewer.api.push.status.query()).endpointDigest).not.toBeNull();
    expect(devices).toHaveLength(2);
    await shows();
  });

  await test.step("with the app open, a decision closes the notification", async () => {
    const plan = await submit("Decided while open");
    await arrives(plan.id, "Plan waiting");
    await shows("Plan waiting");
    await approve(plan);
    await shows();
  });

  await test.step("with the app closed, a decision replaces it, and opening the app clears that", async () => {
    await page.goto("/healthz");
    const plan = await submit("Decided while closed");
    await arrives(plan.id, "Plan waiting");
    await shows("Plan waiting");
    expect(await pageOpenedByTap(page)).toBe(`/reviews/${plan.id}`);
    await approve(plan);
    await arrives(plan.id, "Plan approved by Project Owner");
    await shows("Plan approved by Project Owner (silent)");
    await page.goto("/account/notifications");
    await shows();
  });

  await page.getByRole("button", { name: "Turn off" }).tap();
  await expect(page.getByText("Notifications are off")).toBeVisible();
  expect((await reviewer.api.push.status.query()).endpointDigest).toBeNull();

  await page.addInitScript(() => Object.defineProperty(globalThis, "isSecureContext", { value: false }));
  await page.reload();
  await expect(page.getByText("Push needs HTTPS", { exact: true })).toBeVisible();
});

test("an owner adds, tests, edits and removes a webhook", async ({ team, open, receiver }) => {
  const inbox = receiver.inbox({ statuses: [404] });
  const page = await open(team.owner, `/projects/${team.projectId}/settings/webhooks`, {
    viewport: { width: 360, height: 740 },
  });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();
  await press("Add webhook");
  await page.getByRole("radio", { name: "JSON" }).check();
  await page.getByLabel("Address").fill(inbox.url.replace("127.0.0.1", "localhost"));
  await press("Add webhook");
  await expect(page.getByText("does not use HTTPS")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByLabel("Address").fill(inbox.url);
  await press("Add webhook");
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await press("Done");

  await press("Test JSON");
  await expect(page.getByText("answered with status 404")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await press("Edit JSON");
  await page.getByLabel("Name", { exact: true }).fill("Deploy bot");
  await press("Save");
  await expect(page.getByText("Deploy bot", { exact: true })).toBeVisible();
  await team.agent.api.plan.submit.mutate({ markdown: "# Tell the bot" });
  await expect(page.getByText(/^Delivered/)).toBeVisible();
  await press("Remove Deploy bot");
  await press("Remove webhook");
  await expect(page.getByText("None yet.")).toBeVisible();
});
