-- Every search reads an index's pending list, and merging it holds up the embedded database, so it is kept short.
ALTER INDEX "SearchEntry_terms_idx" SET (gin_pending_list_limit = 256);
ALTER INDEX "SearchEntry_titleTerms_idx" SET (gin_pending_list_limit = 64);

-- The planner is never left to estimate a match, so statistics on words would only slow each ANALYZE.
ALTER TABLE "SearchEntry"
  ALTER COLUMN "sortKey" TYPE TEXT COLLATE "C",
  ALTER COLUMN "terms" SET STATISTICS 0,
  ALTER COLUMN "titleTerms" SET STATISTICS 0;
