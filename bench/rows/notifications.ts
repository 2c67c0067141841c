// What notifying costs the agent and the reviewer, and how soon the last device's push service has its message.
import { setTimeout as sleep } from "node:timers/promises";
import { startReceiver } from "../../e2e/support/receiver";
import type { Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { now, percentile, timed } from "../support/measure";

const SAMPLES = 5;
const WARM_UPS = 40;

export default (async (bench) => {
  const receiver = await startReceiver();
  bench.afterwards(receiver.stop);
  const { team } = await bench.startTeam({ env: receiver.env });
  await inBulk(WARM_UPS, () => team.agent.api.plan.submit.mutate({ markdown: planOf(words(5), 5_000) }));
  const devices = [];
  async function untilAllHave(count: number) {
    while (devices.some(({ requests }) => requests.length < count)) await sleep(2);
  }

  for (const people of [0, 10]) {
    while (devices.length < people) {
      const device = receiver.device();
      await (await team.addMember()).api.push.subscribe.mutate(device.subscription);
      devices.push(device);
    }
    const times = { submit: [], decide: [], push: [] };
    for (let sample = 0; sample < SAMPLES; sample++) {
      await sleep(200);
      for (const { requests } of devices) requests.length = 0;
      const start = now();
      const { id, digest } = await team.agent.api.plan.submit.mutate({ markdown: planOf(words(5), 5_000) });
      times.submit.push(now() - start);
      await untilAllHave(1);
      times.push.push(now() - start);
      await sleep(200);
      times.decide.push(await timed(() => team.owner.api.review.decide.mutate({ id, digest, decision: "approved" })));
      await untilAllHave(2);
    }
    const report = (name: string, values: number[]) =>
      bench.report({ name: `${name}, ${people} devices to notify`, value: percentile(values, 0.5) });
    report("Submit a 5 kB plan", times.submit);
    report("Decide it", times.decide);
    if (people > 0) report("From submitting until the last push is handed over", times.push);
  }
}) satisfies Row;
