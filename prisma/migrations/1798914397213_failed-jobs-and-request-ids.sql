-- CreateTable
CREATE TABLE "FailedEffect" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "payload" JSONB NOT NULL,
    "failedAt" TIMESTAMP(3) NOT NULL,
    "cause" TEXT NOT NULL,

    CONSTRAINT "FailedEffect_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RequestResult" (
    "id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,

    CONSTRAINT "RequestResult_pkey" PRIMARY KEY ("id")
);
