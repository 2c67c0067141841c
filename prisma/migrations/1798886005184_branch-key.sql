-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "branchKey" TEXT;

-- CreateIndex
CREATE INDEX "Review_branchKey_position_idx" ON "Review"("branchKey", "position");
