-- DropIndex
DROP INDEX "Review_sessionKey_idx";

-- DropIndex
DROP INDEX "Review_taskId_idx";

-- DropIndex
DROP INDEX "Review_worktreeKey_position_idx";

-- AlterTable
ALTER TABLE "Task" ADD COLUMN "boardColumn" TEXT;
UPDATE "Task" SET "boardColumn" = CASE
  WHEN snapshot->>'doneAt' IS NOT NULL THEN 'done'
  WHEN snapshot->>'status' IN ('cancelled', 'failed') OR snapshot->>'archival' IS NOT NULL THEN 'closed'
  WHEN starts_with(snapshot->>'status', 'awaiting_') THEN 'waiting'
  WHEN snapshot->>'status' = 'intaking' AND snapshot->>'planState' = 'approved_in_terminal' THEN 'executing'
  WHEN snapshot->>'status' = 'new' THEN 'backlog'
  WHEN snapshot->>'status' IN ('executing', 'assuring', 'blocked') THEN snapshot->>'status'
  ELSE 'shaping'
END;
ALTER TABLE "Task" ALTER COLUMN "boardColumn" SET NOT NULL;

-- CreateIndex
CREATE INDEX "Review_projectId_kind_sortKey_idx" ON "Review"("projectId", "kind", "sortKey");

-- CreateIndex
CREATE INDEX "Review_projectId_ownerId_sortKey_idx" ON "Review"("projectId", "ownerId", "sortKey");

-- CreateIndex
CREATE INDEX "Review_taskId_sortKey_idx" ON "Review"("taskId", "sortKey");

-- CreateIndex
CREATE INDEX "Review_sessionKey_sortKey_idx" ON "Review"("sessionKey", "sortKey");

-- CreateIndex
CREATE INDEX "Review_worktreeKey_sortKey_idx" ON "Review"("worktreeKey", "sortKey");

-- CreateIndex
CREATE INDEX "Task_projectId_boardColumn_position_idx" ON "Task"("projectId", "boardColumn", "position");

-- CreateIndex
CREATE INDEX "Task_projectId_updatedAt_idx" ON "Task"("projectId", "updatedAt");

-- The write gate reads a member's recent plans, and the latest in each worktree.
CREATE INDEX "Review_recent_plans" ON "Review" ("projectId", "ownerId", (snapshot #>> '{versions,-1,at}'))
  WHERE kind = 'plan' AND ("sessionKey" IS NOT NULL OR "worktreeKey" IS NOT NULL);
CREATE INDEX "Review_worktree_plans" ON "Review" ("projectId", "ownerId", "worktreeKey", (snapshot #>> '{versions,-1,at}'))
  WHERE kind = 'plan' AND "worktreeKey" IS NOT NULL;

-- The audit log's filters.
CREATE INDEX "Event_projectId_at_idx" ON "Event"("projectId", "at");
CREATE INDEX "Event_types" ON "Event" ("projectId", (type || '.') text_pattern_ops);
CREATE INDEX "Event_actors" ON "Event" ("projectId", (actor->>'userId'), position);
CREATE INDEX "Event_names" ON "Event"
  USING GIN (array_remove(ARRAY[data->>'reviewId', data->>'userId', data->>'tokenId', data->>'taskId'], NULL))
  WITH (fastupdate = off) WHERE data ?| '{reviewId,userId,tokenId,taskId}';
