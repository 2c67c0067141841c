// The parts of a story that are the same for every agent. A `Dialect` says how its model calls each tool.
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFailed } from "vitest";
import { installAgent } from "../support/other-agents";
import type { Heard, Move, Step } from "../support/other-models";
import { linesOf, pausedStep, sessionThatIs, sessionWhere } from "../support/sessions";

export interface Dialect {
  make: Parameters<typeof installAgent>[1];
  shell(command: string): Move;
  write(path: string, text: string): Move;
  ownTool(name: string, input: object): Move;
  present(plan: string): Step[];
  /** What `connect` may change, by path from the home folder. */
  settings: string[];
}

const PLAN = "# Add a cart\n\nEdit `cart.txt`, then run the tests.\n";
const SLOW_START = { timeout: 90_000 };

const idIn = ({ news }: Heard) => /"id":\s*\\?"([\w-]+)/.exec(news.replaceAll("\\", ""))?.[1];

export async function beginStory({ machine, team, desk }, dialect: Dialect, policy = {}) {
  const { make, shell, write, ownTool, present } = dialect;
  const agent = await installAgent(machine, make);
  const { script, hears } = agent.model;
  const { session: sessions } = team.owner.api;
  const path = (name: string) => join(machine.repository, name);
  const has = (name: string) => existsSync(path(name));
  const settings = () =>
    dialect.settings
      .map((name) => join(machine.home, name))
      .map((file) => existsSync(file) && readFileSync(file, "utf8"));
  const doctor = async () =>
    JSON.parse((await machine.cli(["doctor", "--json"])).stdout).checks.find(({ name }) => name === make);

  machine.git("switch", "-c", "cart");
  await desk.setPolicy({ requirePlan: true, ...policy });
  const original = settings();

  let terminal: ReturnType<typeof agent.terminal>;
  onTestFailed(() => {
    const news = agent.model.requests.map(({ news }) => news.slice(-600));
    console.error(
      [
        ...news,
        terminal
          ?.screen()
          .replace(/[^!-~]+/g, " ")
          .slice(-800),
      ].join("\n-----\n"),
    );
  });

  /** The clients ignore a key that comes right after a paste or a dialog, and one too many does nothing. */
  async function pressUntilTaken(key = "\r") {
    const asked = agent.model.requests.length;
    const isTaken = () => agent.model.requests.length > asked || !terminal.press(key);
    await expect.poll(isTaken, { interval: 250, timeout: 30_000 }).toBe(true);
  }

  return {
    ...agent,
    open(...args: string[]) {
      terminal = agent.terminal(...args);
      return terminal;
    },
    async type(prompt: string) {
      terminal.press(`\x1b[200~${prompt}\x1b[201~`);
      await terminal.shows(prompt);
      await pressUntilTaken();
    },
    choose: (option: string, key?: string) => terminal.shows(option).then(() => pressUntilTaken(key)),
    script,
    hears,
    has,
    path,
    doctor,

    async connect(...args: string[]) {
      const { stdout, stderr } = await machine.connect(team.agent, "--yes", "--share", ...args);
      expect(stderr).toContain("To hold it, Countersign adds");
      expect(stdout).toContain("is held here");
    },

    /** `run` gives the agent one prompt, with nobody at a terminal and everything allowed. */
    async holdsWrites(run: () => Promise<unknown>) {
      const last = pausedStep("I am held.");
      script.push(write(path("early.txt"), "Early"), shell("touch early.sh"), shell("cat README.md"), last.step);
      const running = run();
      await last.reached;
      const { id } = await sessionThatIs(team, "working");
      last.go();
      await running;
      expect(agent.model.requests.slice(1, 4).map(({ news }) => news)).toEqual([
        expect.stringContaining("write gate holds this call"),
        expect.stringContaining("write gate holds this call"),
        expect.stringContaining("# Shop"),
      ]);
      expect([has("early.txt"), has("early.sh")]).toEqual([false, false]);
      const ended = await sessions.get.query({ id });
      expect([ended.status, ...linesOf(ended)]).toEqual(["completed", "prompt: Work.", "answer: I am held."]);
    },

    /** The connector is gone, and Node dies without a word. */
    async holdsWritesAfterCrash(run: () => Promise<unknown>) {
      const [launcher, crashing] = [join(machine.config, "launch.sh"), join(machine.folder, "crashing")];
      const working = machine.read(launcher);
      machine.cutConnector();
      machine.write(crashing, "#!/bin/sh\nkill -9 $$\n");
      chmodSync(crashing, 0o755);
      machine.write(launcher, working.replace(/^node=.*/m, `node=${crashing}`));
      script.push(shell("touch crashed.sh"));
      await run();
      expect([script.length, has("crashed.sh")]).toEqual([0, false]);
      machine.write(launcher, working);
    },

    /** `start` opens a session in plan mode, and `accept` answers the client's own dialog. */
    async getsPlanApproved(start: () => unknown, accept: () => unknown = () => {}) {
      script.push(...present(PLAN));
      await start();
      await expect.poll(() => agent.model.requests.length, SLOW_START).toBeGreaterThan(0);
      const first = await desk.waiting("Add a cart");
      expect(JSON.stringify(first.request)).toContain("Plan a cart.");
      await sessionThatIs(team, "waiting");
      script.push(
        ({ news }) => ownTool("reply", { questionId: /question id (\w+)/.exec(news)?.[1], text: "It is simple." }),
        present(PLAN).at(-1),
      );
      await team.owner.api.comment.add.mutate({ reviewId: first.id, body: "Why a file?", ask: true });
      expect((await desk.waiting("Add a cart")).comments).toMatchObject([{ ask: true }, { body: "It is simple." }]);

      script.push(...present("# Add a cart with tax\n\nEdit `cart.txt`, then run the tests.\n"));
      await desk.decide(first, "change_requested", { note: "What about tax?" });
      await hears("What about tax?");

      const { id, digest } = await desk.waiting("Add a cart with tax");
      expect(id).toBe(first.id);
      const markdown = "# Add a cart with tax\n\nEdit `cart.txt` in French, then run the tests.\n";
      await team.owner.api.review.edit.mutate({ id, digest, markdown });
      script.push(write(path("cart.txt"), "Panier"), "Which colour should it be?");
      await desk.decide(await desk.get(id), "approved", { note: "Round it down." });
      await accept();
      expect(await hears("Round it down.")).toContain("in French");
      await expect.poll(async () => (await desk.get(id)).delivered).toBe(true);

      const session = await sessionWhere(team, ({ activity, files }) => activity === "asking" && files?.total);
      expect(has("cart.txt")).toBe(true);
      expect(session).toMatchObject({ make, taskIds: [first.taskId], files: { listed: [{ path: "cart.txt" }] } });
      expect(linesOf(session).at(-1)).toBe("answer: Which colour should it be?");
      return session;
    },

    /** `prompt` starts a turn. */
    async getsResultReviewed(prompt: (text: string) => unknown) {
      machine.git("add", "cart.txt");
      machine.git("commit", "-m", "Add a cart");
      script.push(
        ownTool("list_tasks", {}),
        ownTool("submit_result", { summary: "It has a cart." }),
        (heard) => ownTool("wait_for_decision", { id: idIn(heard) }),
        "It is submitted.",
      );
      const asked = agent.model.requests.length;
      await prompt("Submit your work.");
      await expect
        .poll(() => agent.model.requests[asked + 1]?.news, { timeout: 30_000 })
        .toContain("Add a cart with tax");
      await hears("It is not accepted yet.");
      const result = (await desk.list("pending")).find(({ kind }) => kind === "result");
      await expect.poll(async () => (await desk.get(result.id)).waiter).toBeTruthy();
      await desk.decide(result, "change_requested", { note: "Name the currency." });
      await hears("Name the currency.");
      await sessionWhere(team, (session) => linesOf(session).at(-1) === "answer: It is submitted.");
      // Its MCP server is part of the same session.
      expect((await sessions.list.query({ projectId: team.projectId })).filter(({ client }) => client)).toEqual([]);
    },

    async takesReply({ id }, text: string) {
      await sessions.send.mutate({ id, text });
      await sessionWhere(team, (session) => linesOf(session).includes(`reply, delivered: ${text}`));
    },

    /** Gives a task to the idle session, whose model then presents a plan with `move`. Resolves to that review. */
    async takesTask({ id }, title: string, move: (plan: string) => Step) {
      const task = await team.owner.api.task.create.mutate({ projectId: team.projectId, title });
      script.push(move(`# ${title}\n\nDo it.\n`));
      await sessions.send.mutate({ id, text: "Take this task.", taskId: task.id });
      const review = await desk.waiting(title);
      expect(review.taskId).toBe(task.id);
      return review;
    },

    async refusesReply({ id }) {
      await expect(sessions.send.mutate({ id, text: "Blue." })).rejects.toThrow("takes no messages from here");
    },

    /** With `delegation`, a subagent makes the call that is stopped. */
    async stops({ id }, prompt: (text: string) => unknown, delegation?: Move) {
      const late = pausedStep(shell("touch late.sh"));
      script.push(...(delegation ? [delegation, late.step, "So have I."] : [late.step]), "I have stopped.");
      await prompt("Tidy up.");
      await late.reached;
      await sessions.stop.mutate({ id, reason: "Wrong branch" });
      await sessionThatIs(team, "stopped");
      late.go();
      await hears("Wrong branch");
      await sessionWhere(team, (session) => linesOf(session).at(-1) === "answer: I have stopped.");
      expect(has("late.sh")).toBe(false);
      await sessions.resume.mutate({ id });
    },

    /** `ask` is a command for which the client asks its user. */
    async asksPermission(session, ask: (command: string) => Move) {
      script.push(ask("mkdir allowed"), ask("mkdir refused"), "I made one.");
      await sessions.send.mutate({ id: session.id, text: "Make the folders." });
      await desk.decide(await desk.waiting("Bash: mkdir allowed"), "approved", { note: "Keep it empty." });
      await hears("Keep it empty.");
      await desk.decide(await desk.waiting("Bash: mkdir refused"), "rejected", { note: "One is enough." });
      await hears("One is enough.");
      await sessionWhere(team, (now) => linesOf(now).at(-1) === "answer: I made one.");
      expect(readdirSync(machine.repository).filter((name) => /allowed|refused/.test(name))).toEqual(["allowed"]);
    },

    async disconnect() {
      expect(await machine.cli(["disconnect"])).toMatchObject({ code: 0, stderr: "" });
      expect(settings()).toEqual(original);
    },
  };
}
