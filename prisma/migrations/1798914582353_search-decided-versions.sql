-- AlterTable
ALTER TABLE "SearchEntry" ADD COLUMN     "decision" TEXT;
