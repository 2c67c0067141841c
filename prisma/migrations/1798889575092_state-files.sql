-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "checkoutId" TEXT;

-- CreateTable
CREATE TABLE "Workbench" (
    "worktreeId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "view" TEXT NOT NULL,
    "changedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Workbench_pkey" PRIMARY KEY ("worktreeId")
);

-- CreateIndex
CREATE INDEX "Workbench_projectId_idx" ON "Workbench"("projectId");

-- CreateIndex
CREATE INDEX "Task_checkoutId_idx" ON "Task"("checkoutId");

-- AddForeignKey
ALTER TABLE "Workbench" ADD CONSTRAINT "Workbench_worktreeId_fkey" FOREIGN KEY ("worktreeId") REFERENCES "Worktree"("id") ON DELETE CASCADE ON UPDATE CASCADE;
