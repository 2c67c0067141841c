-- AlterTable
ALTER TABLE "Checkout" ADD COLUMN     "teammatesMayApply" BOOLEAN NOT NULL DEFAULT false;
