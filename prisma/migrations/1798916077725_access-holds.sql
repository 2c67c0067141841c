-- CreateTable
CREATE TABLE "AccessHold" (
    "projectId" TEXT NOT NULL,
    "backupAt" TIMESTAMP(3) NOT NULL,
    "formerOwnerIds" TEXT[],

    CONSTRAINT "AccessHold_pkey" PRIMARY KEY ("projectId")
);
