-- CreateTable
CREATE TABLE "AgentSession" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "snapshot" JSONB NOT NULL,
    "completed" BOOLEAN NOT NULL,
    "taskIds" TEXT[],

    CONSTRAINT "AgentSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HandOffs" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "snapshot" JSONB NOT NULL,

    CONSTRAINT "HandOffs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Footprint" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "snapshot" JSONB NOT NULL,
    "movedToKey" TEXT,

    CONSTRAINT "Footprint_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "AgentSession_projectId_position_idx" ON "AgentSession"("projectId", "position");

-- CreateIndex
CREATE INDEX "AgentSession_projectId_completed_position_idx" ON "AgentSession"("projectId", "completed", "position");

-- CreateIndex
CREATE INDEX "AgentSession_taskIds_idx" ON "AgentSession" USING GIN ("taskIds");

-- CreateIndex
CREATE INDEX "HandOffs_projectId_position_idx" ON "HandOffs"("projectId", "position");

-- CreateIndex
CREATE INDEX "Footprint_projectId_position_idx" ON "Footprint"("projectId", "position");

-- CreateIndex
CREATE INDEX "Footprint_movedToKey_idx" ON "Footprint"("movedToKey");
