-- Null now means that nobody has chosen. It was also stored for "Set no mode", so an existing account keeps that choice.
UPDATE "User" SET "approvalMode" = 'none' WHERE "approvalMode" IS NULL;
