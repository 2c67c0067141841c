-- AlterTable
ALTER TABLE "SearchEntry" ADD COLUMN     "decision" TEXT;

CREATE INDEX "SearchEntry_decided" ON "SearchEntry" ("projectId", decision) WHERE decision IS NOT NULL;
