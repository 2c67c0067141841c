-- CreateTable
CREATE TABLE "Checkout" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "repositoryKeys" TEXT[],
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Checkout_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Worktree" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "checkoutId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "branch" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "scannedAt" TIMESTAMP(3),
    "failure" TEXT,
    "summary" TEXT,
    "commitTexts" TEXT[],

    CONSTRAINT "Worktree_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HarnessFile" (
    "worktreeId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "digest" TEXT,
    "report" TEXT NOT NULL,

    CONSTRAINT "HarnessFile_pkey" PRIMARY KEY ("worktreeId","path")
);

-- CreateTable
CREATE TABLE "HarnessText" (
    "projectId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "HarnessText_pkey" PRIMARY KEY ("projectId","digest")
);

-- CreateIndex
CREATE INDEX "Checkout_projectId_idx" ON "Checkout"("projectId");

-- CreateIndex
CREATE INDEX "Worktree_checkoutId_idx" ON "Worktree"("checkoutId");

-- CreateIndex
CREATE INDEX "Worktree_projectId_idx" ON "Worktree"("projectId");

-- CreateIndex
CREATE INDEX "HarnessFile_digest_idx" ON "HarnessFile"("digest");

-- AddForeignKey
ALTER TABLE "Worktree" ADD CONSTRAINT "Worktree_checkoutId_fkey" FOREIGN KEY ("checkoutId") REFERENCES "Checkout"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HarnessFile" ADD CONSTRAINT "HarnessFile_worktreeId_fkey" FOREIGN KEY ("worktreeId") REFERENCES "Worktree"("id") ON DELETE CASCADE ON UPDATE CASCADE;
