import { digestOf } from "@/lib/platform/digest";
import { type ContentRef, type Decider, existing } from "@/lib/platform/events/decider";
import { type Preset, withPreset } from "./approval-presets";
import type { BypassEvent } from "./bypass";
import type { Launch } from "./engineer-launch";
import { DEFAULT_POLICY, type Policy } from "./policy";
import {
  decideRepositories,
  evolveRepositories,
  type Repository,
  type RepositoryCommand,
  type RepositoryEvent,
} from "./repositories";
import type { Role } from "./roles";
import { upcastPolicy } from "./upcast-policy";

interface Project {
  nameRef: ContentRef;
  policy: Policy;
  /** An owner has set the policy, or has said that it should stay. */
  isPolicyChosen?: true;
  /** Absent until an owner sets them. */
  tasks?: TaskSettings;
  /** The repository that new issue drafts are for. */
  feedbackTargetRef?: ContentRef | null;
  engineer?: Launch;
  /** The answers to the set-up interview. */
  interviewRef?: ContentRef;
  repositories?: Repository[];
}

interface TaskSettings {
  /** The commands that every task must pass. */
  acceptanceRef: ContentRef;
  /** How long a task may be idle before it is archived. Null means never. */
  idleDays: number | null;
}

/** Tokens, webhooks, invitations and passwords are ordinary tables; these events put their history in the log. */
export type AccessEvent =
  | BypassEvent
  | { type: "token.created" | "token.revoked"; tokenId: string; nameRef: ContentRef }
  | {
      type: "webhook.created" | "webhook.changed" | "webhook.rotated" | "webhook.removed";
      webhookId: string;
      nameRef: ContentRef;
    }
  | { type: "invitation.created" | "invitation.revoked"; invitationId: string; role: Role }
  | { type: "password.reset_link_created"; userId: string }
  | { type: "password.reset" }
  | { type: "project.access_confirmed"; backupAt: string };

type ProjectEvent =
  | { type: "project.created"; nameRef: ContentRef; policy: Policy }
  | { type: "project.renamed"; nameRef: ContentRef }
  | { type: "project.policy_set"; policy: Policy }
  | { type: "project.policy_kept" }
  | ({ type: "project.task_settings_set" } & TaskSettings)
  | { type: "project.feedback_target_set"; repositoryRef: ContentRef | null }
  | { type: "project.engineer_set"; launch: Launch }
  | { type: "project.setup_answered"; question: string; interviewRef: ContentRef }
  | RepositoryEvent
  | AccessEvent;

export type ProjectCommand =
  | { type: "create" | "rename"; nameRef: ContentRef }
  | { type: "setPolicy"; changes: Partial<Policy> }
  | { type: "choosePolicy"; preset: Preset | null }
  | { type: "setTaskSettings"; settings: TaskSettings }
  | { type: "setFeedbackTarget"; repositoryRef: ContentRef | null }
  | { type: "setEngineer"; launch: Launch }
  | { type: "answerSetup"; question: string; interviewRef: ContentRef }
  | RepositoryCommand
  | { type: "recordAccess"; event: AccessEvent };

export const projectDecider: Decider<Project, ProjectCommand, ProjectEvent> = {
  decide(project, command) {
    switch (command.type) {
      case "create":
        return [{ type: "project.created", nameRef: command.nameRef, policy: DEFAULT_POLICY }];
      case "rename":
        return existing(project).nameRef === command.nameRef
          ? []
          : [{ type: "project.renamed", nameRef: command.nameRef }];
      case "setPolicy": {
        const current = existing(project).policy;
        const policy = { ...current, ...command.changes };
        return digestOf(policy) === digestOf(current) ? [] : [{ type: "project.policy_set", policy }];
      }
      case "choosePolicy": {
        const { policy: current, isPolicyChosen } = existing(project);
        const policy = command.preset ? withPreset(current, command.preset) : current;
        if (policy !== current) return [{ type: "project.policy_set", policy }];
        return isPolicyChosen ? [] : [{ type: "project.policy_kept" }];
      }
      case "setTaskSettings":
        return [{ type: "project.task_settings_set", ...command.settings }];
      case "setFeedbackTarget":
        return [{ type: "project.feedback_target_set", repositoryRef: command.repositoryRef }];
      case "setEngineer":
        return [{ type: "project.engineer_set", launch: command.launch }];
      case "answerSetup":
        return [{ ...command, type: "project.setup_answered" }];
      case "seeRepository":
      case "joinRepository":
      case "separateRepository":
        return decideRepositories(existing(project).repositories ?? [], command);
      case "recordAccess":
        return [command.event];
    }
  },

  upcast: (event) => ("policy" in event ? { ...event, policy: upcastPolicy(event.policy) } : event),

  evolve(project, event) {
    switch (event.type) {
      case "project.created":
        return { nameRef: event.nameRef, policy: event.policy };
      case "project.renamed":
        return { ...existing(project), nameRef: event.nameRef };
      case "project.policy_set":
        return { ...existing(project), policy: event.policy, isPolicyChosen: true };
      case "project.policy_kept":
        return { ...existing(project), isPolicyChosen: true };
      case "project.task_settings_set":
        return { ...existing(project), tasks: { acceptanceRef: event.acceptanceRef, idleDays: event.idleDays } };
      case "project.feedback_target_set":
        return { ...existing(project), feedbackTargetRef: event.repositoryRef };
      case "project.engineer_set":
        return { ...existing(project), engineer: event.launch };
      case "project.setup_answered":
        return {
          ...existing(project),
          interviewRef: event.interviewRef,
          // This answer may leave the default as it is, and is a choice all the same.
          ...(event.question === "approval" && { isPolicyChosen: true }),
        };
      case "repository.added":
      case "repository.identified":
      case "repository.joined":
      case "repository.separated":
        return { ...existing(project), repositories: evolveRepositories(project?.repositories ?? [], event) };
      default:
        return existing(project);
    }
  },
};
