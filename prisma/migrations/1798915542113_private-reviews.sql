-- A list of reviews reads each of these in order, and so never walks past the private reviews of other members.
CREATE INDEX "Review_shared" ON "Review" ("projectId", "sortKey") WHERE NOT kind IN ('question', 'permission');
CREATE INDEX "Review_shared_by_state" ON "Review" ("projectId", state, "sortKey") WHERE NOT kind IN ('question', 'permission');
CREATE INDEX "Review_shared_by_owner" ON "Review" ("projectId", "ownerId", "sortKey") WHERE NOT kind IN ('question', 'permission');
CREATE INDEX "Review_private" ON "Review" ("projectId", "ownerId", "sortKey") WHERE kind IN ('question', 'permission');
CREATE INDEX "Review_with_guests" ON "Review" ("projectId", "sortKey") WHERE kind IN ('question', 'permission') AND snapshot->'guestIds' IS NOT NULL;

-- Whoever an agent's owner has already mentioned there goes on reading it.
INSERT INTO "Effect" (id, name, payload, "runAt")
SELECT 'share_' || id, 'review.shareMentioned', jsonb_build_object('reviewId', id), '2000-01-01' FROM "Review"
WHERE kind IN ('question', 'permission')
  AND id IN (SELECT "reviewId" FROM "Comment" WHERE snapshot->'mentionIds' <> '[]');
