CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The event log is append-only.';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Event"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Browsers compare sort keys by code unit, and the database must agree whatever its locale.
ALTER TABLE "Review" ALTER COLUMN "sortKey" TYPE TEXT COLLATE "C";
