-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "canLieIdle" BOOLEAN NOT NULL,
ADD COLUMN     "checkoutKey" TEXT,
ADD COLUMN     "importKey" TEXT,
ADD COLUMN     "updatedAt" TEXT NOT NULL;

-- CreateIndex
CREATE INDEX "Task_checkoutKey_position_idx" ON "Task"("checkoutKey", "position");

-- CreateIndex
CREATE INDEX "Task_importKey_idx" ON "Task"("importKey");
