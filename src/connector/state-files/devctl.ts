// The interview in a repository's .devctl folder.
import { basename, join } from "node:path";
import { isBlank } from "@/lib/platform/fields";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { Refusal } from "@/lib/platform/refusal";
import { INTERVIEW, PROJECT } from "@/lib/state-files/devctl/format";
import {
  blankProject,
  INTERVIEW_PATH,
  PROJECT_PATH,
  PROVIDERS_PATH,
  type Project,
} from "@/lib/state-files/devctl/project";
import { chosenModels, DEVCTL } from "@/lib/state-files/devctl/questions";
import { assessProject, modelFault } from "@/lib/state-files/devctl/readiness";
import { faultsOf, InvalidState } from "@/lib/state-files/faults";
import { answered, progressOf } from "@/lib/state-files/interview/engine";
import type { Interview } from "@/lib/state-files/interview/record";
import { StateFile } from "./manager";
import { readDocument, readText, requireNoLinks } from "./read";

const interviewIn = (root: string) => new StateFile(root, INTERVIEW_PATH, INTERVIEW);
const projectIn = (root: string) => new StateFile(root, PROJECT_PATH, PROJECT);

function loaded<Value>(file: StateFile<Value>): Value {
  const value = file.load()?.value;
  if (value) return value;
  throw new Refusal("not_found", `There is no ${file.path}. Run \`countersign interview init\`.`);
}

function progressIn(interview: Interview, project: Project) {
  try {
    return progressOf(DEVCTL, interview, project);
  } catch (error) {
    throw new InvalidState(`${INTERVIEW_PATH} holds an answer that is not valid. Answer it again.`, faultsOf(error));
  }
}

export const readProgress = (root: string) => progressIn(loaded(interviewIn(root)), loaded(projectIn(root)));

function requireDesign(root: string, path = "") {
  if (isSafePath(path)) requireNoLinks(root, path);
  if (isSafePath(path) && !isBlank(readText(join(root, path)) ?? "")) return;
  throw new Refusal(
    "invalid",
    "The design document (design_path) is missing, empty or outside the repository. A new configuration takes its path from `--design`.",
  );
}

function requireReadyModels(root: string, project: Project) {
  const fault = modelFault(project, readDocument(root, PROVIDERS_PATH)?.value, Date.now());
  if (fault) throw new Refusal("invalid", fault);
}

/** Creates whichever of the two files is missing. */
export async function initInterview(root: string, { design, version }: { design: string; version: number }) {
  const [project, interview] = [projectIn(root), interviewIn(root)];
  const [hasProject, hasInterview] = [project.load(), interview.load()];
  if (!hasProject) {
    requireDesign(root, design);
    await project.commit(blankProject(basename(root), design), null);
  }
  if (!hasInterview) await interview.commit({ schema_version: version, answers: {} }, null);
  return readProgress(root);
}

/** The configuration is saved first. If the second write never comes, the question is merely asked again. */
export async function answerQuestion(root: string, id: string, value: unknown) {
  const [projectFile, interviewFile] = [projectIn(root), interviewIn(root)];
  let invalidated: string[] = [];
  loaded(interviewFile);
  await interviewFile.update(async (interview) => {
    let next = interview;
    loaded(projectFile);
    await projectFile.update(async (config) => {
      const result = answered(DEVCTL, { interview, config }, { id, value, at: new Date().toISOString() });
      if (id === "models") requireReadyModels(root, result.config);
      await interviewFile.render(result.interview, interviewFile.load());
      [next, invalidated] = [result.interview, result.invalidated];
      return result.config;
    });
    return next;
  });
  return invalidated;
}

/** Reads only. */
export function checkInterview(root: string) {
  let complete = false;
  let found: ReturnType<typeof assessProject>;
  try {
    const project = loaded(projectIn(root));
    complete = readProgress(root).complete;
    requireDesign(root, project.design_path);
    if (chosenModels(project).length > 0) requireReadyModels(root, project);
    found = assessProject(project);
    if (!complete) found.blockers.unshift("Complete the project interview");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found = { blockers: [error.message.replaceAll("\n", " ")], warnings: [] };
  }
  const ready = found.blockers.length === 0;
  const next_step = complete ? "trial" : "interview";
  return { ready, configuration_ready: ready && complete, autonomy_ready: false, ...found, next_step };
}
