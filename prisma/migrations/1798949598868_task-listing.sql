-- DropIndex
DROP INDEX "Task_projectId_boardColumn_position_idx";

-- AlterTable
ALTER TABLE "Task" DROP COLUMN "boardColumn";

-- CreateTable
CREATE TABLE "TaskListing" (
    "position" INTEGER NOT NULL,
    "projectId" TEXT COLLATE "C" NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,
    "boardColumn" TEXT COLLATE "C" NOT NULL,
    "id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "risk" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "assigneeId" TEXT NOT NULL,
    "riskKey" TEXT COLLATE "C" NOT NULL,
    "titleKey" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TaskListing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TaskCount" (
    "projectId" TEXT COLLATE "C" NOT NULL,
    "boardColumn" TEXT COLLATE "C" NOT NULL,
    "status" TEXT NOT NULL,
    "risk" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "assigneeId" TEXT NOT NULL,
    "total" INTEGER NOT NULL,

    CONSTRAINT "TaskCount_pkey" PRIMARY KEY ("projectId","boardColumn","status","risk","ownerId","assigneeId")
);

-- CreateIndex
CREATE INDEX "TaskListing_projectId_boardColumn_position_idx" ON "TaskListing"("projectId", "boardColumn", "position");

-- CreateIndex
CREATE INDEX "TaskListing_projectId_boardColumn_riskKey_idx" ON "TaskListing"("projectId", "boardColumn", "riskKey");

-- CreateIndex
CREATE INDEX "TaskListing_projectId_boardColumn_titleKey_idx" ON "TaskListing"("projectId", "boardColumn", "titleKey");
