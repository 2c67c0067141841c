-- CreateTable
CREATE TABLE "SeenVersion" (
    "reviewId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,

    CONSTRAINT "SeenVersion_pkey" PRIMARY KEY ("reviewId","userId")
);
