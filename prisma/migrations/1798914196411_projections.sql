-- CreateTable
CREATE TABLE "Projection" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "Projection_pkey" PRIMARY KEY ("name")
);
