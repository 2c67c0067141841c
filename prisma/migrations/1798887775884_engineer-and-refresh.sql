-- AlterTable
ALTER TABLE "Worktree" ADD COLUMN     "harnessRevision" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "SessionHarness" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "snapshot" JSONB NOT NULL,

    CONSTRAINT "SessionHarness_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Engineer" (
    "projectId" TEXT NOT NULL,
    "checkoutId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "state" JSONB NOT NULL,
    "askerIds" TEXT[],
    "hasProposed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Engineer_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "EngineerEntry" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sequence" INTEGER NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "EngineerEntry_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateIndex
CREATE INDEX "SessionHarness_projectId_position_idx" ON "SessionHarness"("projectId", "position");

-- CreateIndex
CREATE INDEX "EngineerEntry_projectId_sequence_idx" ON "EngineerEntry"("projectId", "sequence");
