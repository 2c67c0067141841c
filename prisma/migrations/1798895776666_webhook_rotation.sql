-- AlterTable
ALTER TABLE "Webhook" ADD COLUMN     "rotatedAt" TIMESTAMP(3),
ADD COLUMN     "sealedFormer" TEXT;
