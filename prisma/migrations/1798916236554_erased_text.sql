-- CreateTable
CREATE TABLE "ErasedText" (
    "projectId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "hint" INTEGER NOT NULL,

    CONSTRAINT "ErasedText_pkey" PRIMARY KEY ("projectId","digest")
);
