INSERT INTO "Effect" (id, name, payload, "runAt")
SELECT gen_random_uuid(), 'review.recheck', jsonb_build_object('projectId', "projectId"), 'epoch' FROM "LogHead";
