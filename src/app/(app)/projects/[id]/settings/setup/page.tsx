"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { optionsOf } from "@/components/platform/data/queries";
import { projectPath } from "@/components/platform/navigation";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { StepNumber } from "@/components/platform/ui/step-number";
import { setUrlFilter } from "@/components/reviews/list/url-filters";
import { setupQueries } from "@/lib/app/page-queries";
import { PolicyWarnings } from "../policy-warnings";
import { AnswerForm, type Step } from "./answer-form";
import { CONTROLS, type Control, describeValue } from "./questions";

function Stale({ step: { id, value, current }, control }: { step: Step; control: Control }) {
  const harness = projectPath(useCurrentProject().id, "/harness/status");
  const isToInstall = id === "harness" && current === "own";
  return (
    <Notice
      tone="warning"
      action={
        isToInstall && (
          <ButtonLink size="sm" href={harness}>
            Install it
          </ButtonLink>
        )
      }
    >
      The answer was “{describeValue(control, value)}”, but{" "}
      {isToInstall ? "no connected checkout has that yet" : "that no longer matches the project"}.
    </Notice>
  );
}

export default function SetupPage() {
  const project = useCurrentProject();
  const query = useQuery(optionsOf(setupQueries(project.id).setup));
  const asked = useSearchParams().get("question");
  const { steps = [], complete } = query.data ?? {};
  const isOwner = project.role === "owner";
  // Skip stale answers: fixing one may need work outside this page.
  const openId = isOwner && (steps.find(({ id }) => id === asked) ?? steps.find(({ state }) => state === "open"))?.id;

  // The focused form has just closed, so focus the next one.
  const list = useRef<HTMLDivElement>(null);
  const shownId = useRef(openId);
  useEffect(() => {
    if (openId && shownId.current !== undefined && shownId.current !== openId)
      list.current?.querySelector<HTMLElement>("input:checked, textarea, input:not([type=radio])")?.focus();
    shownId.current = query.data && (openId ?? false);
  }, [openId, query.data]);

  if (!query.data) return <NotLoaded query={query} />;
  const answered = steps.filter(({ state }) => state === "answered").length;
  return (
    <div ref={list} className="flex flex-col gap-4">
      <Section
        title="Set up this project"
        count={
          <span className="text-faint text-sm tabular-nums">
            {answered} of {steps.length}
          </span>
        }
        description={
          isOwner
            ? "Each answer is saved at once, so you can stop and come back. Reviews work without any of them."
            : "Only an owner can answer these."
        }
      >
        {steps.map((step, index) => {
          const { id, prompt, state, current } = step;
          const control = CONTROLS[id];
          const isOpen = id === openId;
          return (
            control && (
              <div key={id} className="flex flex-col gap-3">
                <Row
                  leading={<StepNumber number={index + 1} done={state === "answered"} />}
                  label={prompt}
                  description={
                    !isOpen && `${state === "answered" ? "" : "For now: "}${describeValue(control, current)}`
                  }
                >
                  {isOwner && !isOpen && (
                    <Button
                      size="sm"
                      variant="ghost"
                      aria-label={`${state === "answered" ? "Change" : "Answer"}: ${prompt}`}
                      onClick={() => setUrlFilter("question", id)}
                    >
                      {state === "answered" ? "Change" : "Answer"}
                    </Button>
                  )}
                </Row>
                <div className="flex flex-col gap-3 empty:hidden sm:pl-9">
                  {state === "stale" && <Stale step={step} control={control} />}
                  {id === "approval" && <PolicyWarnings policy={project.policy} members={project.members} />}
                  {isOpen && <AnswerForm step={step} control={control} onSaved={() => setUrlFilter("question", "")} />}
                </div>
              </div>
            )
          );
        })}
      </Section>
      {complete && (
        <Notice tone="success" title="This project is set up">
          To check a machine, run <code className="code">countersign doctor</code> in its repository.
        </Notice>
      )}
    </div>
  );
}
