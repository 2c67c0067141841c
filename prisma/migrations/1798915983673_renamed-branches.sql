-- For `check`, which finds a task by the present name of its plan's branch.
CREATE INDEX "Task_renamed_branches" ON "Task" ("projectId", (snapshot ->> 'renamedToKey'))
  WHERE snapshot ->> 'renamedToKey' IS NOT NULL;
